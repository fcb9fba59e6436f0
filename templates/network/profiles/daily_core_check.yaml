name: daily_core_check
description: Devices, routing sessions, links and load.
checks:
  - name: device_alive
    severity: critical
    table: device
    method: get
    threshold: { metric: status, operator: "==", value: alive }
  - name: bgp_established
    severity: critical
    table: bgp
    method: get
    threshold: { metric: state, operator: "==", value: Established }
  - name: ospf_full
    severity: critical
    table: ospfNbr
    method: get
    threshold: { metric: state, operator: "==", value: full }
  - name: enabled_interfaces_not_down
    severity: warning
    table: interfaces
    method: get
    filters: { adminState: up }
    threshold: { metric: state, operator: "!=", value: down }
  - name: cpu_load
    severity: warning
    table: cpu
    method: get
    threshold: { metric: percent, operator: "<", value: 80 }
  - name: memory_use
    severity: warning
    table: memory
    method: get
    threshold: { metric: percent, operator: "<", value: 85 }
