FROM python:3.14-slim AS build
WORKDIR /src
COPY . .
RUN python -m venv /opt/countwise && /opt/countwise/bin/pip install --no-cache-dir .

FROM python:3.14-slim
RUN useradd --uid 10001 --create-home countwise && install -d -o countwise -m 700 /data
COPY --from=build /opt/countwise /opt/countwise
ENV PATH=/opt/countwise/bin:$PATH COUNTWISE_DATA_DIR=/data
USER 10001
WORKDIR /home/countwise
EXPOSE 8000
HEALTHCHECK --interval=10s --start-period=60s CMD ["python", "-c", "import http.client as h; c = h.HTTPConnection('127.0.0.1', 8000, timeout=5); c.request('GET', '/healthz'); exit(c.getresponse().status != 200)"]
CMD ["countwise", "serve", "--host", "0.0.0.0"]
