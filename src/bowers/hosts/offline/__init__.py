"""What stands in for the server on the offline site. It runs under Pyodide, in a Web Worker.

`bowers.hosts.offline.site` builds that site, and `web/offline` is the other side of everything here.
"""
