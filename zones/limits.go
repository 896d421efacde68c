package zones

// Limits on a city. They are set above real use; anything past one is refused.
const (
	MaxZones        = 10_000
	MaxCycles       = 10_000_000
	MaxRiders       = 20_000_000 // in one cycle, over the whole city
	MaxDrivers      = 20_000_000 // over the whole city
	MaxCycleMinutes = 24 * 60
	MaxMinutes      = 24 * 60 // of one trip, move or walk
	MaxFare         = 100_000 // dollars; also the most for a bonus or a discount
	MaxFactor       = 100     // by which conditions may multiply a quantity
	MaxSurge        = 10
)
