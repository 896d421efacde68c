name: Miscount
cycles: 2
zones:
  - {name: Downtown Core, driver_count: 9, rider_request_count: 16}
