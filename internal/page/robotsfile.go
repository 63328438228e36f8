package page

import "time"

// RobotsFile is the outcome of asking an origin for its robots.txt, after any redirects.
type RobotsFile struct {
	Origin string
	// Status is 0 when no answer came; then Failure and Detail say why.
	Status  int
	Failure Reason
	Detail  string
	// BadCertificate says that TLS failed because of the certificate. It is not stored.
	BadCertificate bool
	Body           []byte
	At             time.Time
}
