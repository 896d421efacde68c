package experiments

import (
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"
)

// Alpha is the chance of error that intervals and verdicts allow: they are at 95%.
const Alpha = 0.05

// rounding is the share of a metric that may be the error of its floating-point sums.
const rounding = 1e-12

// Estimate is a mean with Student's 95% interval. From one replication there is no
// interval, and both ends are the mean.
type Estimate struct {
	Mean float64 `json:"mean"`
	Low  float64 `json:"ci_low"`
	High float64 `json:"ci_high"`
}

// Verdict is what a difference from the baseline amounts to.
type Verdict string

// The verdicts.
const (
	Higher Verdict = "higher"
	Lower  Verdict = "lower"
	// Noise is a difference that chance can account for.
	Noise Verdict = "no_difference"
	// Identical is no difference in any replication.
	Identical Verdict = "identical"
)

// Difference is a strategy's metric less the baseline's, paired by replication. It is
// corrected, by Bonferroni's rule, for all the differences of its family, so that its
// interval excludes zero exactly when the verdict is Higher or Lower.
type Difference struct {
	Estimate
	// P is the corrected two-sided p-value of the paired t-test.
	P       float64 `json:"p"`
	Verdict Verdict `json:"verdict"`
	// Needed is, for Noise, about how many replications would tell a true difference of
	// this size from none four times in five. It is 0 if over the limit, or unknown.
	Needed int `json:"replications_needed,omitempty"`
}

// spread is a mean and its standard error, from so many values.
type spread struct {
	mean, stdErr float64
	n            int
}

// spreadOf takes values that are no further apart than slack to be the same.
func spreadOf(values []float64, slack float64) spread {
	if floats.Max(values)-floats.Min(values) <= slack {
		return spread{mean: values[0], n: len(values)} // exactly, with no rounding
	}
	mean, sd := stat.MeanStdDev(values, nil)
	return spread{mean, stat.StdErr(sd, float64(len(values))), len(values)}
}

func (s spread) student() distuv.StudentsT { return distuv.StudentsT{Sigma: 1, Nu: float64(s.n - 1)} }

func (s spread) estimate(alpha float64) Estimate {
	if s.stdErr == 0 {
		return Estimate{s.mean, s.mean, s.mean}
	}
	half := s.student().Quantile(1-alpha/2) * s.stdErr
	return Estimate{s.mean, s.mean - half, s.mean + half}
}

// Mean estimates the mean of at least one value.
func Mean(values []float64) Estimate { return spreadOf(values, 0).estimate(Alpha) }

// Paired tests the differences between two equally long series, as one of a family of
// so many tests.
func Paired(values, baseline []float64, family int) Difference {
	// 8.3 − 7.4 and 8.4 − 7.5 differ in their last bits, which is no spread to test against.
	slack := rounding * max(floats.Norm(values, math.Inf(1)), floats.Norm(baseline, math.Inf(1)))
	s := spreadOf(floats.SubTo(make([]float64, len(values)), values, baseline), slack)
	alpha := Alpha / float64(family)
	d := Difference{Estimate: s.estimate(alpha), P: 1, Verdict: Noise}
	switch {
	case math.Abs(s.mean) <= slack && s.stdErr == 0:
		d.Estimate, d.Verdict = Estimate{}, Identical
	case s.n == 1:
		return d
	case s.stdErr == 0:
		// No spread was seen, so there is no t; all n having one sign is the evidence.
		d.P = min(1, float64(family)*math.Pow(2, float64(1-s.n)))
		d.Needed = 2 + int(-math.Log2(alpha))
		if d.P >= Alpha {
			d.Low, d.High = min(0, 2*s.mean), max(0, 2*s.mean)
		}
	default:
		d.P = min(1, float64(family)*2*s.student().Survival(math.Abs(s.mean)/s.stdErr))
		d.Needed = s.needed(alpha)
	}
	if d.P < Alpha {
		if d.Verdict, d.Needed = Higher, 0; s.mean < 0 {
			d.Verdict = Lower
		}
	}
	return d
}

// needed is the usual sample size of a paired test, with Guenther's (1981) allowance
// for the spread being estimated.
func (s spread) needed(alpha float64) int {
	const power = 0.8
	z := distuv.UnitNormal.Quantile(1 - alpha/2)
	root := (z + distuv.UnitNormal.Quantile(power)) * s.stdErr / s.mean
	n := math.Ceil(root*root*float64(s.n) + z*z/2)
	if !(n <= MaxTrials) {
		return 0
	}
	return max(int(n), s.n+1)
}
