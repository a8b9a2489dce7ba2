package play

import (
	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"
)

type metrics struct {
	readSize, writeSize, endingSize prometheus.Observer
	sweepLag                        prometheus.Gauge
}

func newMetrics(registry prometheus.Registerer) metrics {
	sizes := promauto.With(registry).NewHistogramVec(prometheus.HistogramOpts{
		Name:    "mastermind_batch_size",
		Help:    "Games in each batch of reads, writes or endings.",
		Buckets: prometheus.ExponentialBuckets(1, 2, 9),
	}, []string{"batch"})
	return metrics{
		readSize:   sizes.WithLabelValues("read"),
		writeSize:  sizes.WithLabelValues("write"),
		endingSize: sizes.WithLabelValues("ending"),
		sweepLag: promauto.With(registry).NewGauge(prometheus.GaugeOpts{
			Name: "mastermind_sweeper_lag_seconds",
			Help: "How long the oldest due deadline had waited at the last sweep.",
		}),
	}
}
