# Needs NEO4J_PASSWORD and LOREGRAPH_TOKEN, from the environment or from docker/.env. See docs/operations.md.
name: loregraph

services:
  neo4j:
    image: neo4j:2026.08.1
    environment:
      # The image takes every other NEO4J_ variable for a setting, so NEO4J_PASSWORD must not be set here.
      NEO4J_AUTH: neo4j/${NEO4J_PASSWORD:?Set NEO4J_PASSWORD to 8 or more characters, without a slash}
      NEO4J_server_http_enabled: "false"
      NEO4J_dbms_usage__report_enabled: "false"
      NEO4J_client_allow__telemetry: "false"
      NEO4J_dbms_fleet__manager_enabled: "false"
      NEO4J_server_fleet__discovery_enabled: "false"
      NEO4J_dbms_security_allow__csv__import__from__file__urls: "false"
      NEO4J_internal_dbms_cypher__ip__blocklist: "0.0.0.0/0,::/0"
      NEO4J_db_query_default__language: CYPHER_25
      NEO4J_server_memory_heap_max__size: 1500m
      NEO4J_db_memory_transaction_max: 750m
    ports:
      - 127.0.0.1:7687:7687
    volumes:
      - graph:/data
    healthcheck:
      test: NEO4J_USERNAME=neo4j NEO4J_PASSWORD="$${NEO4J_AUTH#*/}" cypher-shell "RETURN 1"
      interval: 20s
      timeout: 20s
      start_period: 90s
    restart: unless-stopped

  loregraph:
    build:
      context: ..
      dockerfile: docker/Dockerfile
    depends_on:
      neo4j:
        condition: service_healthy
    environment:
      LOREGRAPH_URI: bolt://neo4j:7687
      NEO4J_PASSWORD: ${NEO4J_PASSWORD:?Set NEO4J_PASSWORD to 8 or more characters, without a slash}
      LOREGRAPH_TOKEN: ${LOREGRAPH_TOKEN:?Set LOREGRAPH_TOKEN to 16 or more letters and digits}
    ports:
      - 127.0.0.1:8474:8474
    volumes:
      - cache:/cache
    init: true
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    restart: unless-stopped

volumes:
  graph:
  cache:
