package postgres

import (
	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"
)

// RegisterMetrics publishes the pool's figures. Call it once for a registry.
func (db *DB) RegisterMetrics(registry prometheus.Registerer) {
	const prefix = "mastermind_pool_"
	metrics := promauto.With(registry)
	total := func(read func(*pgxpool.Stat) float64) func() float64 {
		return func() (sum float64) {
			for _, pool := range db.pools() {
				sum += read(pool.Stat())
			}
			return sum
		}
	}
	gauge := func(name, help string, read func(*pgxpool.Stat) int32) {
		metrics.NewGaugeFunc(prometheus.GaugeOpts{Name: prefix + name, Help: help},
			total(func(s *pgxpool.Stat) float64 { return float64(read(s)) }))
	}
	counter := func(name, help string, read func(*pgxpool.Stat) int64) {
		metrics.NewCounterFunc(prometheus.CounterOpts{Name: prefix + name, Help: help},
			total(func(s *pgxpool.Stat) float64 { return float64(read(s)) }))
	}
	gauge("max_connections", "The most database connections that the pool opens.", (*pgxpool.Stat).MaxConns)
	gauge("open_connections", "Database connections that are open or opening.", (*pgxpool.Stat).TotalConns)
	gauge("busy_connections", "Database connections in use.", (*pgxpool.Stat).AcquiredConns)
	counter("connects_total", "Attempts to open a database connection.", (*pgxpool.Stat).NewConnsCount)
	counter("acquires_total", "Connections taken from the pool.", (*pgxpool.Stat).AcquireCount)
	counter("waits_total", "Connections taken from the pool after a wait.", (*pgxpool.Stat).EmptyAcquireCount)
	counter("abandoned_waits_total", "Waits for a connection that timed out or were cancelled.", (*pgxpool.Stat).CanceledAcquireCount)
	metrics.NewCounterFunc(
		prometheus.CounterOpts{Name: prefix + "wait_seconds_total", Help: "Time spent waiting for a connection."},
		total(func(s *pgxpool.Stat) float64 { return s.EmptyAcquireWaitTime().Seconds() }))
}
