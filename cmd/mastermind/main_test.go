package main

import (
	"testing"

	"github.com/mastermind/mastermind/internal/postgres/pgtest"
)

func TestMain(m *testing.M) { pgtest.Main(m) }
