package main

import (
	"math"
	"math/rand/v2"

	"adrcheck/parse/internal/detect"
	"adrcheck/parse/internal/scorer"
)

// The settings of the fit, chosen by cross-validation.
const (
	epochs       = 12
	learningRate = 0.02
	// dropout is the share of a sample's features that each step does not see.
	dropout = 0.3
	// minRepositories is how many repositories a feature must occur in, so that nothing special to
	// one is learnt. The invented examples count as two.
	minRepositories = 4
	// habitRate is the learning rate of a repository's own bias, which is thrown away. It soaks up
	// how fond one team is of rules, which would otherwise be put down to that team's words.
	habitRate  = 0.01
	habitDecay = 0.005
	// prior is about the log odds of a claim among sentences with a cue.
	prior = -2
)

// instance is a sample whose features are indexes of weights.
type instance struct {
	shared     []int
	cues       [][]int
	label      string
	repository int
	importance float64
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
		weights[f] = scorer.Score{
			Universal: int32(math.Round(universal[i] * scorer.Unit)),
			Behaviour: int32(math.Round(behaviour[i] * scorer.Unit)),
		}
	}
	return weights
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
	sizes, numbers := map[string]int{}, map[string]int{}
	for _, s := range samples {
		if sizes[s.repository]++; sizes[s.repository] == 1 {
			numbers[s.repository] = len(numbers)
		}
	}
	for _, s := range samples {
		in := instance{shared: indexes(s.seen.Shared), label: s.label, repository: numbers[s.repository], importance: 1}
		if s.repository != invented {
			in.importance = importance(sizes[s.repository])
		}
		for _, cue := range s.seen.Cues {
			in.cues = append(in.cues, indexes(cue))
		}
		if len(in.cues) > 0 {
			instances = append(instances, in)
		}
	}
	return instances, len(numbers)
}

// importance weighs a sample by its repository's size, so that a large one does not drown the rest.
func importance(size int) float64 {
	const usual, floor = 300, 100
	return math.Sqrt(float64(usual+floor) / float64(size+floor))
}

// regress fits the log odds of one label by AdaGrad. A sentence is as good as its best cue, so each
// step corrects that cue alone.
func regress(instances []instance, label string, features, repositories int) []float64 {
	weights, squares := make([]float64, features), make([]float64, features)
	habits := make([]float64, repositories)
	random := rand.New(rand.NewPCG(1, 1))
	// keep appends the features that dropout spares, and sums their weights.
	keep := func(kept, list []int) ([]int, float64) {
		sum := 0.0
		for _, f := range list {
			if random.Float64() >= dropout {
				kept, sum = append(kept, f), sum+weights[f]
			}
		}
		return kept, sum / (1 - dropout)
	}
	var shared, cue, best []int
	for range epochs {
		for _, i := range random.Perm(len(instances)) {
			in := &instances[i]
			var base, score float64
			shared, base = keep(shared[:0], in.shared)
			top := math.Inf(-1)
			for _, list := range in.cues {
				if cue, score = keep(cue[:0], list); score > top {
					top, best, cue = score, cue, best
				}
			}
			miss := 1 / (1 + math.Exp(-(prior + habits[in.repository] + base + top)))
			if in.label == label {
				miss--
			}
			miss *= in.importance
			habits[in.repository] -= habitRate * (miss + habitDecay*habits[in.repository])
			for _, f := range append(shared, best...) {
				squares[f] += miss * miss
				weights[f] -= learningRate * miss / math.Sqrt(1+squares[f])
			}
		}
	}
	return weights
}
