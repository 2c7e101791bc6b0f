# The helper as a web service, with the screenshot reader and a ready graph. See docs/hosting.md.

FROM python:3.11-slim-bookworm AS build
WORKDIR /source
COPY . .
ENV PIP_CONSTRAINT=/source/constraints.txt
RUN python -m venv /opt/helper \
    && /opt/helper/bin/pip install --no-cache-dir . \
    && /opt/helper/bin/helper read --install

FROM python:3.11-slim-bookworm
RUN useradd --uid 10001 --home-dir /data --create-home helper
COPY --from=build /opt/helper /opt/helper
ENV PATH=/opt/helper/bin:$PATH HANDLE_HOME=/data
USER 10001
WORKDIR /data

# The graphs and the caches, so that the first player waits for none of them.
RUN etl load && etl load --rules bot && etl load --wordle \
    && helper candidates --near "爱憎分明 0000 -000 1001 1102" && helper suggest

EXPOSE 8765
# Under --lan the answer is 401, as the probe has no key: the server is up.
HEALTHCHECK --start-period=60s CMD ["python", "-c", "import httpx; assert httpx.get('http://127.0.0.1:8765/healthz', trust_env=False).status_code in (200, 401)"]
CMD ["helper", "serve", "--public", "--host", "0.0.0.0"]
