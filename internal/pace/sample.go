package pace

import "math"

// sample sums up response times, in seconds. It keeps a mean and not a median because the mean is
// what ties response time to capacity (Little's law), and because the median of a site with a page
// cache says nothing about the pages that miss it.
type sample struct {
	n, sum, squares float64
	// top is the slowest time and second the next. The slowest counts as the next, so that one
	// cold or freak page moves nothing.
	top, second float64
}

func (s *sample) add(t float64) {
	s.n++
	s.sum += t
	s.squares += t * t
	s.top, s.second = max(s.top, t), max(s.second, min(s.top, t))
}

// clipped returns s with its slowest time lowered to the next.
func (s sample) clipped() sample {
	if s.n > 1 {
		s.sum -= s.top - s.second
		s.squares -= s.top*s.top - s.second*s.second
		s.top = s.second
	}
	return s
}

func (s sample) mean() float64 {
	if s.n == 0 {
		return 0
	}
	return s.clipped().sum / s.n
}

func (s sample) variance() float64 {
	if s.n < 2 {
		return 0
	}
	c := s.clipped()
	return max(c.squares-c.sum*c.sum/c.n, 0) / (c.n - 1)
}

// merged adds newer to s, with s weighing no more than keep times.
func (s sample) merged(newer sample, keep float64) sample {
	s, newer = s.clipped(), newer.clipped()
	w := min(keep/s.n, 1)
	return sample{n: w*s.n + newer.n, sum: w*s.sum + newer.sum, squares: w*s.squares + newer.squares}
}

// uncertainty is the standard error of the difference between two means (Welch).
func uncertainty(a, b sample) float64 {
	return math.Sqrt(a.variance()/a.n + b.variance()/b.n)
}
