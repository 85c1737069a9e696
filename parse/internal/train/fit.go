package main

import (
	"math"
	"math/rand/v2"

	"adrcheck/parse/internal/detect"
	"adrcheck/parse/internal/scorer"
)

// The settings of the fit, chosen by cross-validation.
const (
	epochs       = 20
	learningRate = 0.017
	// minRepositories is how many repositories a feature must occur in, so that nothing special to
	// one is learnt. The invented examples count as two.
	minRepositories = 4
	// habitRate is the learning rate of a repository's own bias, which is thrown away. It soaks up
	// how fond one team is of rules, which would otherwise be put down to that team's words.
	habitRate  = 0.01
	habitDecay = 0.005
	// noise is taken off every weight. Many are no larger, and the model is faster without them.
	noise = 0.01
	// prior is about the log odds of a claim among sentences with a cue.
	prior = -2
)

// instance is a sample whose features are indexes of weights.
type instance struct {
	shared     []int
	cues       [][]int
	label      string
	repository int
}

// fit learns a weight for each common feature, by one logistic regression for each kind of claim.
func fit(samples []sample) map[scorer.Feature]scorer.Score {
	features := commonFeatures(samples)
	instances, repositories := index(samples, features)
	universal := regress(instances, detect.Universal, len(features), repositories)
	behaviour := regress(instances, detect.Behaviour, len(features), repositories)
	weights := make(map[scorer.Feature]scorer.Score, len(features))
	for f, i := range features {
		if f == detect.Bias {
			universal[i], behaviour[i] = universal[i]+prior, behaviour[i]+prior
		}
		if w := (scorer.Score{Universal: shrunk(universal[i]), Behaviour: shrunk(behaviour[i])}); w != (scorer.Score{}) {
			weights[f] = w
		}
	}
	return weights
}

// shrunk returns a weight in scorer.Units, moved towards zero by the noise.
func shrunk(weight float64) int32 {
	return int32(math.Round(math.Copysign(max(0, math.Abs(weight)-noise), weight) * scorer.Unit))
}

// commonFeatures numbers the features that occur in enough repositories.
func commonFeatures(samples []sample) map[scorer.Feature]int {
	type use struct {
		feature    scorer.Feature
		repository string
	}
	used, spread := map[use]bool{}, map[scorer.Feature]int{}
	common := map[scorer.Feature]int{detect.Bias: 0}
	for _, s := range samples {
		for _, list := range append([][]scorer.Feature{s.seen.Shared}, s.seen.Cues...) {
			for _, f := range list {
				if _, known := common[f]; known || used[use{f, s.repository}] {
					continue
				}
				used[use{f, s.repository}] = true
				if spread[f]++; s.repository == invented {
					spread[f]++
				}
				if spread[f] >= minRepositories {
					common[f] = len(common)
				}
			}
		}
	}
	return common
}

func index(samples []sample, features map[scorer.Feature]int) (instances []instance, repositories int) {
	indexes := func(list []scorer.Feature) (found []int) {
		for _, f := range list {
			if i, ok := features[f]; ok {
				found = append(found, i)
			}
		}
		return found
	}
	numbers := map[string]int{}
	for _, s := range samples {
		if _, known := numbers[s.repository]; !known {
			numbers[s.repository] = len(numbers)
		}
		in := instance{shared: indexes(s.seen.Shared), label: s.label, repository: numbers[s.repository]}
		for _, cue := range s.seen.Cues {
			in.cues = append(in.cues, indexes(cue))
		}
		if len(in.cues) > 0 {
			instances = append(instances, in)
		}
	}
	return instances, len(numbers)
}

// regression is the state of the fit for one label.
type regression struct {
	weights, habits []float64
	// squares sums each feature's squared errors, by which AdaGrad slows its learning.
	squares []float64
}

// regress fits the log odds of one label. Stopping after a few slow epochs is all the
// regularisation that it needs.
func regress(instances []instance, label string, features, repositories int) []float64 {
	r := regression{weights: make([]float64, features), squares: make([]float64, features), habits: make([]float64, repositories)}
	random := rand.New(rand.NewPCG(1, 1))
	for range epochs {
		for _, i := range random.Perm(len(instances)) {
			r.step(&instances[i], instances[i].label == label)
		}
	}
	return r.weights
}

// step corrects the weights by one instance. Its odds are the sum of its cues', so each cue takes
// its share of the blame.
func (r *regression) step(in *instance, wanted bool) {
	habit := &r.habits[in.repository]
	base := prior + *habit + r.sum(in.shared)
	odds, total := make([]float64, len(in.cues)), 0.0
	for i, cue := range in.cues {
		odds[i] = math.Exp(base + r.sum(cue))
		total += odds[i]
	}
	miss := total / (1 + total)
	if wanted {
		miss--
	}
	*habit -= habitRate * (miss + *habit*habitDecay)
	r.correct(in.shared, miss)
	for i, cue := range in.cues {
		r.correct(cue, miss*odds[i]/total)
	}
}

func (r *regression) sum(features []int) float64 {
	sum := 0.0
	for _, f := range features {
		sum += r.weights[f]
	}
	return sum
}

func (r *regression) correct(features []int, miss float64) {
	for _, f := range features {
		r.squares[f] += miss * miss
		r.weights[f] -= learningRate * miss / math.Sqrt(1+r.squares[f])
	}
}
