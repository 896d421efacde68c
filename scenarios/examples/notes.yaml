# A variant of the stadium example in which nothing is scheduled.
#
# The agent learns of the crowd from an operator's note. A model turns the note
# into a condition; with no model, the run pauses and asks you what it means.
extends: stadium
name: Stadium, by word of mouth
description: Only an operator's note tells of the crowd that is about to leave the stadium.

conditions: []  # an empty list drops the stadium's own

notes:
  - cycle: "21:35"
    text: Final whistle in 15 minutes. Expect about 120 extra riders at the Stadium over the 15 minutes after that.
