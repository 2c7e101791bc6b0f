# NebulaGraph 3.8 and Studio on one machine. `etl up` starts this stack and loads the graph;
# `docker compose up -d` starts it empty. See docs/nebulagraph.md.
name: handle-helper

x-daemon: &daemon
  environment:
    USER: root
  restart: unless-stopped

# Below 1.0 this also switches on the memory tracker, which stops a statement at 80% of mem_limit. Both read the
# container's cgroup, and a daemon fails at start where that has no memory files, as in some rootless set-ups.
x-watermark: &watermark --system_memory_high_watermark_ratio=${HANDLE_GRAPHD_WATERMARK:-0.95}

# Compose gives every container the user's proxy, which cannot reach these hosts: hence --noproxy.
x-probe: &probe
  interval: 3s
  timeout: 5s
  retries: 20
  start_period: 60s

x-helper: &helper
  profiles: [web]
  build: .
  environment:
    HANDLE_NEBULA: graphd:9669

services:
  metad:
    <<: *daemon
    image: ${HANDLE_REGISTRY:-docker.io}/vesoft/nebula-metad:v3.8.0
    command:
      - --meta_server_addrs=metad:9559
      - --local_ip=metad
      - --ws_ip=metad
      - --port=9559
      - --ws_http_port=19559
      - --data_path=/data/meta
      # A schema change takes two heartbeats to spread; the default beat is 10 s.
      - --heartbeat_interval_secs=2
      - --logtostderr=true
      - --redirect_stdout=false
    healthcheck:
      <<: *probe
      test: [CMD, curl, -sf, --noproxy, "*", "http://metad:19559/status"]
    volumes:
      - meta:/data/meta

  storaged:
    <<: *daemon
    image: ${HANDLE_REGISTRY:-docker.io}/vesoft/nebula-storaged:v3.8.0
    mem_limit: ${HANDLE_STORAGED_MEMORY:-4g}
    command:
      - --meta_server_addrs=metad:9559
      - --local_ip=storaged
      - --ws_ip=storaged
      - --port=9779
      - --ws_http_port=19779
      - --data_path=/data/storage
      - --heartbeat_interval_secs=2
      - *watermark
      - --logtostderr=true
      - --redirect_stdout=false
    depends_on:
      metad:
        condition: service_healthy
    # Unhealthy until `register` has run, so neither that nor graphd may wait for this check.
    healthcheck:
      <<: *probe
      test: [CMD, curl, -sf, --noproxy, "*", "http://storaged:19779/status"]
    volumes:
      - storage:/data/storage

  graphd:
    <<: *daemon
    image: ${HANDLE_REGISTRY:-docker.io}/vesoft/nebula-graphd:v3.8.0
    mem_limit: ${HANDLE_GRAPHD_MEMORY:-4g}
    command:
      - --meta_server_addrs=metad:9559
      - --local_ip=graphd
      - --ws_ip=graphd
      - --port=9669
      - --ws_http_port=19669
      - --heartbeat_interval_secs=2
      - *watermark
      - --logtostderr=true
      - --redirect_stdout=false
    depends_on:
      metad:
        condition: service_healthy
    healthcheck:
      <<: *probe
      test: [CMD, curl, -sf, --noproxy, "*", "http://graphd:19669/status"]
    ports:
      - "127.0.0.1:${HANDLE_GRAPHD_PORT:-9669}:9669"

  # Adds the storage host to the cluster, and exits once it is online. Adding it twice does no harm.
  register:
    image: ${HANDLE_REGISTRY:-docker.io}/vesoft/nebula-console:v3.8.0
    entrypoint: [sh, -c]
    command:
      - |
        run() { nebula-console -addr graphd -port 9669 -u root -p nebula -e "$$1"; }
        for attempt in $$(seq 90); do
          run 'ADD HOSTS "storaged":9779'
          run 'SHOW HOSTS' | grep ONLINE && exit 0
          sleep 2
        done
        echo "storaged did not come online" >&2
        exit 1
    depends_on:
      graphd:
        condition: service_healthy
      storaged:
        condition: service_started

  studio:
    <<: *daemon
    image: ${HANDLE_REGISTRY:-docker.io}/vesoft/nebula-graph-studio:v3.10.0
    depends_on:
      register:
        condition: service_completed_successfully
    # Needs only a shell and grep: is anything listening on 7001 (1B59; state 0A)?
    healthcheck:
      <<: *probe
      test: [CMD-SHELL, "grep -qs ':1B59 [0:]* 0A' /proc/net/tcp /proc/net/tcp6"]
    ports:
      - "127.0.0.1:${HANDLE_STUDIO_PORT:-7001}:7001"

  # Loads or upgrades each of the page's three graphs, unless it answers as it is. Wordle's does so by itself.
  web-load:
    <<: *helper
    command:
      - sh
      - -ec
      - |
        for rules in web bot; do helper candidates --rules $$rules || etl load --rules $$rules; done
        helper wordle candidates
    depends_on:
      register:
        condition: service_completed_successfully

  web:
    <<: *helper
    restart: unless-stopped
    depends_on:
      web-load:
        condition: service_completed_successfully
    ports:
      - "${HANDLE_WEB_ADDRESS:-127.0.0.1}:${HANDLE_WEB_PORT:-8765}:8765"

volumes:
  meta:
  storage:
