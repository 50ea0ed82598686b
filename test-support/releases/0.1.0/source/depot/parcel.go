package depot

import (
	"database/sql"
	"fmt"
)

const MaxWeight = 31.5

const (
	Packed = iota
	Shipped
)

var ErrTooHeavy = fmt.Errorf("over %v kg", MaxWeight)

type Carrier interface {
	Send(p *Parcel) error
}

// Parcel is one box.
type Parcel struct {
	ID     int `json:"id"`
	Weight float64
}

type Code string

func NewParcel(weight float64) (*Parcel, error) {
	if weight > MaxWeight {
		return nil, ErrTooHeavy
	}
	return &Parcel{Weight: weight * 1.02}, nil
}

func (p *Parcel) Save(db *sql.DB) error {
	_, err := db.Exec(`INSERT INTO orders (id) VALUES (?)`, p.ID)
	return err
}

func First[T any](items []T) T { return items[0] }

func init() { fmt.Println("depot") }
