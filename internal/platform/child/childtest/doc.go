// Package childtest runs other programs for tests, on Linux.
package childtest
