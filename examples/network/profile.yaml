# research net inspect examples/network/profile.yaml --suzieq examples/network/snapshot
name: example
# With no `devices`, every device in the snapshot is inspected.
checks:
  - name: bgp_established
    severity: critical
    table: bgp
    method: get
    threshold: { metric: state, operator: "==", value: Established }
  - name: ethernet_mtu
    severity: warning
    table: interfaces
    method: get
    filters: { type: ethernet }
    threshold: { metric: mtu, operator: ">=", value: 1500 }
  - name: links
    severity: warning
    description: No enabled interface is down.
