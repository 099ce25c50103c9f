# Bowers behind Caddy, with HTTPS. See docs/host/container.md.
#
#     DOMAIN=cards.example.org docker compose up -d --build

name: bowers

services:
  bowers:
    build:
      context: .
      args:
        EXTRAS: ${EXTRAS:-}
    restart: unless-stopped
    init: true  # to reap the workers' and the compiler's processes
    env_file:
      - path: .env
        required: false
    environment:
      BOWERS_URL: https://${DOMAIN:?Set DOMAIN to the server's name, such as cards.example.org}
      # This is safe only while no port is published here, so that every visitor comes through Caddy.
      FORWARDED_ALLOW_IPS: "*"
    volumes:
      - games:/data
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    logging:
      driver: local  # The default never drops old lines.

  caddy:
    image: caddy:2
    restart: unless-stopped
    depends_on: [bowers]
    environment:
      DOMAIN: ${DOMAIN}
    ports: ["80:80", "443:443", "443:443/udp"]
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data
    logging:
      driver: local

volumes:
  games:
  certificates:
