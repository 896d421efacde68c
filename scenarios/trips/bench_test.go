package trips_test

import (
	"bufio"
	"errors"
	"flag"
	"fmt"
	"io"
	"iter"
	"math/rand/v2"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/parquet-go/parquet-go"

	"zonebalance/scenarios"
	"zonebalance/scenarios/trips"
)

var keep = flag.String("keep", "", "leave the generated trips in this `folder`")

// yellowTrip is a row of the TLC's yellow layout.
type yellowTrip struct {
	Vendor      int32     `parquet:"VendorID,dict"`
	Pickup      time.Time `parquet:"tpep_pickup_datetime,timestamp(microsecond:local)"`
	Dropoff     time.Time `parquet:"tpep_dropoff_datetime,timestamp(microsecond:local)"`
	Passengers  int64     `parquet:"passenger_count,dict"`
	Miles       float64   `parquet:"trip_distance,dict"`
	Rate        int64     `parquet:"RatecodeID,dict"`
	Forwarded   string    `parquet:"store_and_fwd_flag,dict"`
	From        int32     `parquet:"PULocationID,dict"`
	To          int32     `parquet:"DOLocationID,dict"`
	Payment     int64     `parquet:"payment_type,dict"`
	Fare        float64   `parquet:"fare_amount,dict"`
	Extra       float64   `parquet:"extra,dict"`
	Tax         float64   `parquet:"mta_tax,dict"`
	Tip         float64   `parquet:"tip_amount,dict"`
	Tolls       float64   `parquet:"tolls_amount,dict"`
	Improvement float64   `parquet:"improvement_surcharge,dict"`
	Total       float64   `parquet:"total_amount,dict"`
	Congestion  float64   `parquet:"congestion_surcharge,dict"`
	Airport     float64   `parquet:"Airport_fee,dict"`
}

// yellowMonth yields trips at random among 263 zones and 31 days.
func yellowMonth(rows int) iter.Seq[yellowTrip] {
	return func(yield func(yellowTrip) bool) {
		random, first := rand.New(rand.NewPCG(1, 2)), at("2025-01-01 00:00")
		trip := yellowTrip{Vendor: 2, Passengers: 1, Miles: 0.97, Rate: 1, Forwarded: "N", Payment: 1,
			Extra: 1, Tax: 0.5, Tip: 2.22, Improvement: 1, Total: 13.32, Congestion: 2.5}
		for range rows {
			start, seconds := first.Add(time.Duration(random.IntN(31*86400))*time.Second), 120+random.IntN(2400)
			trip.Pickup, trip.Dropoff = start, start.Add(time.Duration(seconds)*time.Second)
			trip.From, trip.To = int32(1+random.IntN(263)), int32(1+random.IntN(263))
			trip.Fare = float64(10*(3+seconds/60)+random.IntN(10)) / 10
			if !yield(trip) {
				return
			}
		}
	}
}

func writeCSV(file io.Writer, month iter.Seq[yellowTrip]) error {
	text := bufio.NewWriter(file)
	_, _ = text.WriteString("VendorID,tpep_pickup_datetime,tpep_dropoff_datetime,passenger_count,trip_distance,RatecodeID," +
		"store_and_fwd_flag,PULocationID,DOLocationID,payment_type,fare_amount,extra,mta_tax,tip_amount,tolls_amount," +
		"improvement_surcharge,total_amount,congestion_surcharge,Airport_fee\n")
	for trip := range month {
		_, _ = fmt.Fprintf(text, "2,%s,%s,1.0,0.97,1.0,N,%d,%d,1,%.1f,1.0,0.5,2.22,0.0,1.0,13.32,2.5,0.0\n",
			trip.Pickup.Format(time.DateTime), trip.Dropoff.Format(time.DateTime), trip.From, trip.To, trip.Fare)
	}
	return text.Flush() // which repeats any earlier failure
}

func writeParquet(file io.Writer, month iter.Seq[yellowTrip]) error {
	rows := parquet.NewGenericWriter[yellowTrip](file, parquet.Compression(&parquet.Snappy), parquet.MaxRowsPerRowGroup(1<<20))
	for trip := range month {
		if _, err := rows.Write([]yellowTrip{trip}); err != nil {
			return err
		}
	}
	return rows.Close()
}

// BenchmarkImport shows how time grows with the rows: ten times as many should take at most
// eleven times as long. The largest file is 1 GB.
func BenchmarkImport(b *testing.B) {
	for _, format := range []struct {
		name  string
		write func(io.Writer, iter.Seq[yellowTrip]) error
	}{{"csv", writeCSV}, {"parquet", writeParquet}} {
		for _, rows := range []int{1_000_000, 10_000_000} {
			name := fmt.Sprintf("yellow-%d.%s", rows, format.name)
			b.Run(name, func(b *testing.B) {
				file := create(b, name)
				if err := errors.Join(format.write(file, yellowMonth(rows)), file.Close()); err != nil {
					b.Fatal(err)
				}
				b.Run("day", importing(file.Name(), trips.Options{}))
				b.Run("window", importing(file.Name(), window("2025-01-01 00:00", "2025-02-01 00:00")))
			})
		}
	}
}

func create(b *testing.B, name string) *os.File {
	folder := *keep
	if folder == "" {
		folder = b.TempDir()
	}
	file, err := os.Create(filepath.Join(folder, name))
	if err != nil {
		b.Fatal(err)
	}
	return file
}

func importing(path string, options trips.Options) func(*testing.B) {
	return func(b *testing.B) {
		output := filepath.Join(b.TempDir(), "city.yaml")
		for b.Loop() {
			result, err := trips.Import(b.Context(), []string{path}, options)
			if err == nil {
				err = scenarios.Write(output, result.Document)
			}
			if err != nil {
				b.Fatal(err)
			}
		}
	}
}
