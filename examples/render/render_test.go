package render

import (
	"fmt"
	"math"
	"slices"
	"testing"
)

func ExampleRender() {
	pixels := make([]uint8, 8*4)
	Render(pixels, 8, 4, []Sphere{{Z: 10, Radius: 2}})
	for row := range slices.Chunk(pixels, 8) {
		fmt.Printf("%d\n", row)
	}
	// Output:
	// [0 0 0 0 0 0 0 0]
	// [0 0 0 125 200 125 0 0]
	// [0 0 0 200 255 200 0 0]
	// [0 0 0 125 200 125 0 0]
}

func sqrt(x float32) float32 { return float32(math.Sqrt(float64(x))) }

func renderInGo(pixels []uint8, width, height int32, spheres []Sphere) {
	w, h := float32(width), float32(height)
	for i := range width * height {
		u, v := (float32(i%width)-w/2)/w, (float32(i/width)-h/2)/w
		scale := 1 / sqrt(u*u+v*v+1)
		var nearest, brightness float32 = 1e30, 0
		for _, s := range spheres {
			along := scale * (u*s.X + v*s.Y + s.Z)
			if inside := along*along - (s.X*s.X + s.Y*s.Y + s.Z*s.Z - s.Radius*s.Radius); inside > 0 {
				if distance := along - sqrt(inside); distance > 0 && distance < nearest {
					nearest, brightness = distance, sqrt(inside)/s.Radius
				}
			}
		}
		pixels[i] = uint8(255 * brightness)
	}
}

// scene returns spheres of which none hides another, so that rounding changes a pixel by little.
func scene() (spheres []Sphere) {
	for i := range 24 {
		spheres = append(spheres, Sphere{X: 1.5*float32(i%6) - 3.75, Y: 1.5*float32(i/6) - 2.25, Z: 10, Radius: 0.6})
	}
	return spheres
}

func TestRender(t *testing.T) {
	const width, height = 203, 131
	got, want := make([]uint8, width*height), make([]uint8, width*height)
	Render(got, width, height, scene())
	renderInGo(want, width, height, scene())
	for i := range got {
		if math.Abs(float64(got[i])-float64(want[i])) > 3 {
			t.Fatalf("pixel %d is %d, want %d", i, got[i], want[i])
		}
	}
}

func BenchmarkRender(b *testing.B) {
	const width, height = 640, 360
	pixels, spheres := make([]uint8, width*height), scene()
	for name, draw := range map[string]func([]uint8, int32, int32, []Sphere){KernelISA(): Render, "loop": renderInGo} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				draw(pixels, width, height, spheres)
			}
		})
	}
}
