// Package sheet makes a scenario from an analyst's own table of zones, with their
// drivers and requests, in CSV or xlsx.
//
// Counts per cycle are snapshots, and make snapshot zones. Requests per hour are a
// flow, and make closed zones whose drivers are a head count of those on line.
// [Import] reports what it derived, rounded and ignored.
//
// The run starts at the table's first time and ends one step after its last. Per cycle, a
// cycle is the step between the times, and a zone's fares and trip minutes become their
// mean, weighted by requests. Per hour, a cycle is 5 minutes, or less if the times need it,
// and each change in drivers becomes a condition.
package sheet
