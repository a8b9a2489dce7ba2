package rating

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func TestRatingChangesFollowElo(t *testing.T) {
	t.Parallel()
	for name, test := range map[string]struct {
		rivals []Rival
		want   []int
	}{
		"a win between equals":                           {[]Rival{{1200, 1, true}, {1200, 2, true}}, []int{16, -16}},
		"a draw between equals":                          {[]Rival{{1200, 1, true}, {1200, 1, true}}, []int{0, 0}},
		"the favourite wins":                             {[]Rival{{1600, 1, true}, {1200, 2, true}}, []int{3, -3}}, // 400 points are odds of 10 to 1.
		"an upset":                                       {[]Rival{{1600, 2, true}, {1200, 1, true}}, []int{-29, 29}},
		"a draw with the weaker":                         {[]Rival{{1600, 1, true}, {1200, 1, true}}, []int{-13, 13}},
		"three places":                                   {[]Rival{{1200, 1, true}, {1200, 2, true}, {1200, 3, true}}, []int{16, 0, -16}},
		"two share last place":                           {[]Rival{{1200, 1, true}, {1200, 2, true}, {1200, 2, true}}, []int{16, -8, -8}},
		"a weak player fails beside a strong one":        {[]Rival{{1600, 1, true}, {1600, 2, false}, {1192, 2, false}}, []int{9, -15, 0}},
		"a weak player scores as little as a strong one": {[]Rival{{1600, 1, true}, {1600, 2, true}, {1192, 2, true}}, []int{9, -15, 5}},
	} {
		if got := Changes(test.rivals); !slices.Equal(got, test.want) {
			t.Errorf("%s: changes = %v, want %v", name, got, test.want)
		}
	}
}

func TestRatingChangesAreBoundedAndCancelOutButForRounding(t *testing.T) {
	t.Parallel()
	random := rand.New(rand.NewPCG(1, 0))
	for range 2000 {
		rivals := make([]Rival, 2+random.IntN(5))
		for i := range rivals {
			rivals[i] = Rival{random.IntN(3000), 1 + random.IntN(len(rivals)), true}
		}
		changes, sum := Changes(rivals), 0
		for _, change := range changes {
			sum += change
		}
		if 2*max(sum, -sum) > len(rivals) || slices.Max(changes) > kFactor || slices.Min(changes) < -kFactor {
			t.Fatalf("changes for %v = %v", rivals, changes)
		}
	}
}

func TestEvenTheLargestLossIsForgottenInTheEnd(t *testing.T) {
	t.Parallel()
	if first, last := Remaining(kFactor, 0), Remaining(kFactor, Forgotten); first != kFactor || last != 0 {
		t.Errorf("a loss of %d goes from %d to %d", kFactor, first, last)
	}
}
