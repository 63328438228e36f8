package accesslog

import (
	"slices"
	"strings"
)

// trait is a set of things seen in lines. A file's format is described by the traits of all its requests.
type trait uint32

const (
	isCommon trait = 1 << iota
	isCombined
	isJSON
	isHypernode
	isCaddy
	isIIS
	isCloudFront
	isALB
	isGiven

	withHost
	withForwarded
	withDuration
	withPrefix
)

// naming is what people call a trait.
type naming struct {
	trait trait
	label string
	// names are what --log-format takes in place of a format string.
	names []string
}

// detectedFormats lists the formats that need no --log-format.
func detectedFormats() []naming {
	return []naming{
		{isCommon, "common", []string{"common"}},
		{isCombined, "combined", []string{"combined", "combinedio", "vhost_combined"}},
		{isJSON, "JSON lines", []string{"json"}},
		{isHypernode, "Hypernode", []string{"hypernode"}},
		{isCaddy, "Caddy", []string{"caddy"}},
		{isIIS, "IIS", []string{"iis", "w3c"}},
		{isCloudFront, "CloudFront", []string{"cloudfront"}},
		{isALB, "ALB", []string{"alb"}},
	}
}

// isDetected reports whether a value of --log-format leaves the format to detection.
func isDetected(name string) bool {
	name = strings.ToLower(name)
	return name == "" || name == "auto" ||
		slices.ContainsFunc(detectedFormats(), func(format naming) bool { return slices.Contains(format.names, name) })
}

func (t trait) String() string {
	text := strings.Join(t.labels(append(detectedFormats(), naming{trait: isGiven, label: "as given"})), " and ")
	extras := t.labels([]naming{
		{trait: withHost, label: "virtual host"},
		{trait: withForwarded, label: "forwarded addresses"},
		{trait: withDuration, label: "request time"},
		{trait: withPrefix, label: "line prefix"},
	})
	if len(extras) > 0 && t&(isCommon|isCombined) != 0 {
		text += " with " + strings.Join(extras, ", ")
	}
	return text
}

func (t trait) labels(namings []naming) (labels []string) {
	for _, n := range namings {
		if t&n.trait != 0 {
			labels = append(labels, n.label)
		}
	}
	return labels
}
