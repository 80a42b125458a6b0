# The world that every Alertmanager starts from. Times count from its start.
alerts:
  - {name: DiskFull, instance: db-1, severity: critical, team: storage, env: prod, age: 5h, summary: The data volume is 97% full}
  - {name: DiskFull, instance: db-2, severity: warning, team: storage, env: prod, age: 50m, summary: The data volume is 86% full}
  - {name: DiskFull, instance: ci-1, severity: warning, team: platform, env: staging, age: 30h, summary: The build cache is 91% full}
  - {name: ReplicationLag, instance: db-2, severity: critical, team: storage, env: prod, age: 25m, summary: The replica is 340 seconds behind}
  - {name: SlowQueries, instance: db-1, severity: warning, team: storage, env: prod, age: 4h, summary: Queries wait on a lock}
  - {name: BackupFailed, instance: db-3, severity: critical, team: storage, env: prod, age: 14h, summary: Last night's backup ended early}
  - {name: HighLatency, instance: web-1, severity: warning, team: web, env: prod, age: 35m, summary: Pages take 2.4 seconds}
  - {name: HighLatency, instance: web-2, severity: warning, team: web, env: prod, age: 20m, summary: Pages take 3.1 seconds}
  - {name: HighLatency, instance: pay-1, severity: critical, team: payments, env: prod, age: 10m, summary: Card checks take 9 seconds}
  - {name: CertExpiring, instance: web-1, severity: info, team: web, env: prod, age: 72h, summary: The certificate ends in 12 days}
  - {name: CertExpiring, instance: mail-1, severity: warning, team: platform, env: prod, age: 200h, summary: The certificate ends in 6 days}
  - {name: ErrorRate, instance: pay-1, severity: critical, team: payments, env: prod, age: 8m, summary: One payment in twenty fails}
  - {name: ErrorRate, instance: web-9, severity: warning, team: web, env: staging, age: 9h, summary: The preview site returns errors}
  - {name: QueueBacklog, instance: pay-2, severity: warning, team: payments, env: prod, age: 6h, summary: 18000 receipts are waiting}
  - {name: NodeDown, instance: cache-2, severity: critical, team: platform, env: prod, age: 45m, summary: The host does not answer}
  - {name: HighMemory, instance: cache-2, severity: warning, team: platform, env: prod, age: 55m, summary: Memory is 95% used}
  - {name: HighMemory, instance: cache-1, severity: warning, team: platform, env: prod, age: 40m, summary: Memory is 92% used}
  - {name: HighMemory, instance: ci-1, severity: info, team: platform, env: staging, age: 7h, summary: Memory is 81% used}
  - {name: ClockSkew, instance: ci-2, severity: info, team: platform, env: staging, age: 96h, summary: The clock is 4 seconds fast}

silences:
  - {name: backup, by: tomasz, comment: 'Backup target is being replaced, OPS-412', match: {alertname: BackupFailed, instance: db-3}, ends: 6h}
  - {name: certs, by: priya, comment: Renewal is ordered, match: {alertname: CertExpiring}, ends: 72h}
  - {name: receipts, by: amara, comment: Draining the receipt queue, match: {alertname: QueueBacklog, team: payments}, ends: 4h}
  - {name: ci, by: tomasz, comment: Rebuilding the CI runners, match: {instance: ci-.*}, ends: 24h}
  - {name: load-test, by: kenji, comment: 'Load test, long since over', match: {alertname: HighCPU, env: staging}, ends: 240h}
  - {name: upgrade, by: ines, comment: Postgres upgrade window, match: {team: storage, env: prod}, starts: 48h, ends: 52h}
  - {name: deploy, by: amara, comment: Checkout deploy, match: {alertname: ErrorRate, instance: pay-1}, ends: 1h, expired: true}
