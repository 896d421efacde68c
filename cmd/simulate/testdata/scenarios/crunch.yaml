name: Crunch
cycles: 1
zones:
  - {name: Airport, driver_count: 4, rider_request_count: 80}
