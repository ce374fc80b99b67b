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
    PYTHONUNBUFFERED=1

USER 10001:10001
WORKDIR /data
VOLUME ["/data"]

ENTRYPOINT ["president"]
CMD ["run"]
