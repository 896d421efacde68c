package planner

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

func TestResampleLegs_KeepsCumulativeShares(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, totalShare := range []float32{1, 0.4, 0.001} {
		original := make([]leg, 200)
		var weightSum float32
		for i := range original {
			original[i] = leg{offset: int32(i), share: float32(math.Pow(random.Float64(), 20))}
			weightSum += original[i].share
		}
		for i := range original {
			original[i].share *= totalShare / weightSum
		}
		resampled := slices.Clone(original)
		resampled = resampled[:resampleLegs(resampled)]
		if len(resampled) > maxExactLegs {
			t.Errorf("total share %g: %d legs remain, expected at most %d", totalShare, len(resampled), maxExactLegs)
		}

		shareErrors := make([]float64, len(original))
		for _, kept := range resampled {
			shareErrors[kept.offset] = float64(kept.share)
		}
		cumulativeError := 0.0
		for i := range original {
			cumulativeError += shareErrors[i] - float64(original[i].share)
			if math.Abs(cumulativeError) > minLegShare {
				t.Fatalf("total share %g: the cumulative share at leg %d differs by %g", totalShare, i, cumulativeError)
			}
		}
		if math.Abs(cumulativeError) > 1e-5 {
			t.Errorf("total share %g changed by %g", totalShare, cumulativeError)
		}
	}
}
