name: intent_based_audit
description: Checks in words, which compile with no chat model.
checks:
  - name: devices_alive
    severity: critical
    description: Every device is alive.
  - name: bgp_established
    severity: critical
    description: All BGP sessions must be established.
  - name: ospf_full
    severity: critical
    description: All OSPF neighbours are full.
  - name: links
    severity: warning
    description: No enabled interface is down.
  - name: bgp_redundancy
    severity: info
    description: Every device has at least 2 established BGP peers.
