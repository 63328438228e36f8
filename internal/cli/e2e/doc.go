// Package e2e holds only tests. They run the command line in process against loopback sites, and check
// each crawl setting by the requests that the servers saw and by what the stored crawl says.
package e2e
