# One zone, known only by a snapshot of its counts.
#
# The dispatch feed has lost some of its drivers: it shows 9 where 15 are waiting.
# Taken as it is, the zone has 1.78 riders a driver and looks short. Correct
# driver_count to 15 at the first gate and it is balanced, with nothing to do.
name: Downtown, miscounted
description: The feed shows 9 idle drivers downtown, but 15 are on the street.
cycles: 12

zones:
  - name: Downtown
    driver_count: 9          # idle drivers, as the feed has them
    rider_request_count: 16  # riders asking for a trip
