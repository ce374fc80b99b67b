FROM python:3.13-slim AS build

ENV PIP_DISABLE_PIP_VERSION_CHECK=1
WORKDIR /src

# Dependencies come first, so that a change to the code reuses their layer.
COPY requirements.lock ./
RUN python -m venv /opt/president \
    && /opt/president/bin/pip install --no-cache-dir --requirement requirements.lock

COPY . .
RUN pip wheel --no-cache-dir --no-deps --wheel-dir dist . \
    && /opt/president/bin/pip install --no-cache-dir --no-deps dist/*.whl \
    && /opt/president/bin/pip check


FROM python:3.13-slim

RUN groupadd --gid 10001 president \
    && useradd --uid 10001 --gid president --no-log-init --home-dir /data --no-create-home president \
    && install --directory --owner president --group president /data
COPY --from=build /opt/president /opt/president

ENV PATH="/opt/president/bin:$PATH" \
    PRESIDENT_DATABASE=/data/president.db \
    PRESIDENT_METRICS_PORT=9464 \
    PYTHONUNBUFFERED=1

USER 10001:10001
WORKDIR /data
VOLUME ["/data"]

# On the container's own loopback. The image has no curl, and urllib would obey a proxy variable.
HEALTHCHECK --interval=30s --timeout=10s --start-period=2m \
    CMD ["python", "-c", "import http.client, os, sys; c = http.client.HTTPConnection('127.0.0.1', int(os.environ['PRESIDENT_METRICS_PORT'])); c.request('GET', '/health'); sys.exit(c.getresponse().status != 200)"]

ENTRYPOINT ["president"]
CMD ["run"]
