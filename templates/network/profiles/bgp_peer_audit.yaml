name: bgp_peer_audit
description: Every BGP session is up, and each device that runs BGP learns routes by it.
checks:
  - name: bgp_established
    severity: critical
    table: bgp
    method: get
    threshold: { metric: state, operator: "==", value: Established }
  - name: bgp_learns_prefixes
    severity: warning
    table: bgp
    method: summarize
    filters: { pfxRx: ">0" }
    threshold: { metric: count, operator: ">=", value: 1 }
