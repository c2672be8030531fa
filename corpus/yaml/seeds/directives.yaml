%YAML 1.2
%TAG !shop! tag:example.com,2026:
---
basket: !shop!basket
  items: [pears, !shop!weighed plums]
  paid: no
...
%RESERVED for later
---
receipt: { total: 12, change: 0 }
