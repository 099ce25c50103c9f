# See docs/host/container.md. .ci/wheel runs these steps without an engine, and knows only these instructions.
FROM python:3.11-slim

COPY pyproject.toml README.md LICENSE /opt/source/
COPY src /opt/source/src
RUN python -m venv /opt/bowers
ENV PATH=/opt/bowers/bin:$PATH
# Such as [postgres].
ARG EXTRAS=
RUN pip install --quiet --no-cache-dir --only-binary=:all: /opt/source"$EXTRAS"

# The kernels are for the processor that builds the image. On another kind, the server compiles them again,
# once, into XDG_CACHE_HOME. NUMBA_CACHE_DIR must stay unset, or it would look in only one of the two places.
RUN python -m bowers.hosts.server.precompile

RUN install -d -o 1905 -g 1905 -m 700 /data
ENV HOME=/data XDG_CACHE_HOME=/data/cache \
    BOWERS_DATA=/data BOWERS_HOST=0.0.0.0 BOWERS_PORT=1905 BOWERS_OPEN=0 BOWERS_LOG_FORMAT=json
USER 1905:1905
VOLUME /data
EXPOSE 1905
HEALTHCHECK --interval=30s --timeout=15s --start-period=30s CMD ["python", "-c", \
    "import http.client, os, sys; \
    server = http.client.HTTPConnection('127.0.0.1', int(os.environ['BOWERS_PORT']), timeout=10); \
    server.request('HEAD', '/api/health'); \
    sys.exit(server.getresponse().status != 200)"]
CMD ["bowers", "serve"]
