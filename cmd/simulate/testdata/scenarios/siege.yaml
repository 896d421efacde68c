name: Two zones, short for good
cycles: 6
zones:
  - {name: Airport, driver_count: 4, rider_request_count: 200}
  - {name: "St. Mary's $HOME", driver_count: 4, rider_request_count: 300}
