name: interface_health
description: Enabled interfaces are not down, and count no errors.
checks:
  - name: enabled_interfaces_not_down
    severity: critical
    table: interfaces
    method: get
    filters: { adminState: up }
    threshold: { metric: state, operator: "!=", value: down }
  - name: ethernet_mtu
    severity: warning
    table: interfaces
    method: get
    filters: { type: ethernet, state: up }
    threshold: { metric: mtu, operator: ">=", value: 1500 }
  - name: no_input_errors
    severity: warning
    table: ifCounters
    method: get
    threshold: { metric: rxErrs, operator: "==", value: 0 }
  - name: no_output_errors
    severity: warning
    table: ifCounters
    method: get
    threshold: { metric: txErrs, operator: "==", value: 0 }
