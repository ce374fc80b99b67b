# Debian's SQLite has a WAL fault that can corrupt a database that processes share.
FROM python:3.13-slim AS sqlite

WORKDIR /src
RUN apt-get update && apt-get install --yes --no-install-recommends gcc libc6-dev
ADD https://www.sqlite.org/2026/sqlite-autoconf-3510300.tar.gz sqlite.tar.gz
RUN echo "81f5be397049b0cae1b167f2225af7646fc0f82e4a9b3c48c9ea3a533e21d77a  sqlite.tar.gz" | sha256sum --check \
    && tar --extract --file sqlite.tar.gz --strip-components 1 \
    && gcc -O2 -shared -fPIC -DSQLITE_ENABLE_MATH_FUNCTIONS -Wl,-soname,libsqlite3.so.0 \
        -o libsqlite3.so.0 sqlite3.c -lm


FROM python:3.13-slim AS build

ENV PIP_DISABLE_PIP_VERSION_CHECK=1
WORKDIR /src

# Dependencies come first, so that a change to the code reuses their layer.
COPY requirements.lock ./
RUN python -m venv /opt/president \
    && /opt/president/bin/pip install --no-cache-dir --requirement requirements.lock

# The engine's busiest modules are compiled, so that the computers think in less time.
RUN apt-get update && apt-get install --yes --no-install-recommends gcc libc6-dev
COPY . .
RUN HATCH_BUILD_HOOK_ENABLE_MYPYC=1 pip wheel --no-cache-dir --no-deps --wheel-dir dist . \
    && /opt/president/bin/pip install --no-cache-dir --no-deps dist/*.whl \
    && /opt/president/bin/pip check


FROM python:3.13-slim

# The podium writes players' names, and Pillow's own font has little more than English letters.
RUN apt-get update \
    && apt-get install --yes --no-install-recommends fonts-dejavu-core fonts-noto-cjk \
    && rm -rf /var/lib/apt/lists/*

RUN groupadd --gid 10001 president \
    && useradd --uid 10001 --gid president --no-log-init --home-dir /data --no-create-home president \
    && install --directory --owner president --group president /data
COPY --from=build /opt/president /opt/president
COPY --from=sqlite /src/libsqlite3.so.0 /opt/sqlite/

ENV PATH="/opt/president/bin:$PATH" \
    LD_LIBRARY_PATH=/opt/sqlite \
    PRESIDENT_DATABASE=/data/president.db \
    PRESIDENT_METRICS_PORT=9464 \
    PYTHONUNBUFFERED=1

# The build fails unless Python really loads a SQLite without the fault.
RUN ["python", "-c", "import sys; from bot.db.process_locks import wal_fault; sys.exit(wal_fault())"]

USER 10001:10001
WORKDIR /data
VOLUME ["/data"]

# On the container's own loopback. The image has no curl, and urllib would obey a proxy variable.
HEALTHCHECK --interval=30s --timeout=10s --start-period=2m \
    CMD ["python", "-c", "import http.client, os, sys; c = http.client.HTTPConnection('127.0.0.1', int(os.environ['PRESIDENT_METRICS_PORT'])); c.request('GET', '/health'); sys.exit(c.getresponse().status != 200)"]

ENTRYPOINT ["president"]
CMD ["run"]
