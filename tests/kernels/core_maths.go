package kernels

import (
	"math"
	"math/cmplx"

	"github.com/goispc/goispc/tests/call"
)

const (
	juliaRe, juliaIm float32 = -0.12, 0.74
	juliaLimit               = 100
)

func escapeTime(c *Case, width int) {
	const left, top = -1.5, -1
	height, pitch := width*2/3+1, 3/float32(width+1)
	steps := make([]int32, width*height)
	point := func(i int) (re, im float32) { return left + float32(i%width)*pitch, top + float32(i/width)*pitch }
	for i := range steps {
		if re, im := point(i); hangsOnRounding(complex128(complex(re, im))) {
			uncheck(c, steps, i)
		}
	}
	c.set(func() {
		for i := range steps {
			re, im := point(i)
			k := int32(0)
			for ; k < juliaLimit && re*re+im*im <= 4; k++ {
				re, im = re*re-im*im+juliaRe, 2*re*im+juliaIm
			}
			steps[i] = k
		}
	}, float(juliaRe), float(juliaIm), float(left), float(top), float(pitch), count(width), count(height), count(juliaLimit), slice(steps))
}

// hangsOnRounding follows an orbit with a bound on its error, to see whether that could change the count.
func hangsOnRounding(z complex128) bool {
	bound := 5e-7
	for range juliaLimit {
		radius := cmplx.Abs(z)
		if math.Abs(radius-2) <= bound+5e-7 {
			return true
		}
		if radius > 2 {
			break
		}
		bound = (2*radius+bound)*bound + 3e-7*(radius*radius+1)
		z = z*z + complex128(complex(juliaRe, juliaIm))
	}
	return false
}

func greatCircle(c *Case, n int) {
	const fromLat, fromLon, radius = 0.84, 0.04, 6371.0
	lat, lon, dist := random[float64](c, n, -1.2, 1.2), random[float64](c, n, -2.4, 2.4), near(c, make([]float64, n), 0, 1e-13)
	c.set(func() {
		cosFrom := math.Cos(fromLat)
		for i := range dist {
			north, east := math.Sin((lat[i]-fromLat)/2), math.Sin((lon[i]-fromLon)/2)
			dist[i] = 2 * radius * math.Asin(math.Sqrt(north*north+cosFrom*math.Cos(lat[i])*east*east))
		}
	}, call.Scalar(fromLat), call.Scalar(fromLon), slice(lat), slice(lon), call.Scalar(radius), slice(dist), count(n))
}

func nbody(c *Case, n int) {
	const softening = 0.01
	x, y, z := c.floats(n, -1, 1), c.floats(n, -1, 1), c.floats(n, -1, 1)
	mass := c.floats(n, 0.5/float64(n+1), 1.5/float64(n+1))
	ax, ay, az := c.out(n, 5e-6, 5e-6), c.out(n, 5e-6, 5e-6), c.out(n, 5e-6, 5e-6)
	c.set(func() {
		for i := range n {
			var sx, sy, sz float32
			for j := range n {
				dx, dy, dz := x[j]-x[i], y[j]-y[i], z[j]-z[i]
				inv := 1 / sqrt(dx*dx+dy*dy+dz*dz+softening)
				pull := mass[j] * inv * inv * inv
				sx, sy, sz = sx+dx*pull, sy+dy*pull, sz+dz*pull
			}
			ax[i], ay[i], az[i] = sx, sy, sz
		}
	}, slice(x), slice(y), slice(z), slice(mass), slice(ax), slice(ay), slice(az), float(softening), count(n))
}

func normalize(c *Case, n int) {
	x, y, z := c.floats(n, -5, 5), c.floats(n, -5, 5), c.floats(n, 0.1, 5)
	nx, ny, nz := c.out(n, 0, 1e-6), c.out(n, 0, 1e-6), c.out(n, 0, 1e-6)
	c.set(func() {
		for i := range n {
			scale := 1 / sqrt(x[i]*x[i]+y[i]*y[i]+z[i]*z[i])
			nx[i], ny[i], nz[i] = x[i]*scale, y[i]*scale, z[i]*scale
		}
	}, slice(x), slice(y), slice(z), slice(nx), slice(ny), slice(nz), count(n))
}

func normalCDF(z float32) float32 {
	t := 1 / (1 + 0.33267*max(z, -z))
	tail := 0.39894228 * exp(-0.5*z*z) * t * (0.4361836 + t*(-0.1201676+t*0.937298))
	if z < 0 {
		return tail
	}
	return 1 - tail
}

func optionPrice(c *Case, n int) {
	const rate = 0.03
	spot, strike, years, vol := c.floats(n, 70, 130), c.floats(n, 70, 130), c.floats(n, 0.25, 3), c.floats(n, 0.15, 0.6)
	price := c.out(n, 2e-4, 0)
	c.set(func() {
		for i := range price {
			spread := vol[i] * sqrt(years[i])
			upper := (float32(math.Log(float64(spot[i]/strike[i])))+rate*years[i])/spread + 0.5*spread
			price[i] = strike[i]*exp(-rate*years[i])*normalCDF(spread-upper) - spot[i]*normalCDF(-upper)
		}
	}, slice(spot), slice(strike), slice(years), slice(vol), float(rate), slice(price), count(n))
}

type sphere struct{ x, y, z, radius float32 }

// meet returns how far along a ray the centre is, and the square of half the chord.
func (s sphere) meet(dx, dy, dz float32) (along, discriminant float32) {
	along = dx*s.x + dy*s.y + dz*s.z
	return along, along*along - (s.x*s.x + s.y*s.y + s.z*s.z - s.radius*s.radius)
}

// twoLayers returns disjoint spheres in two grids of nine.
func twoLayers(c *Case) (spheres []sphere) {
	for k := range 18 {
		shift := c.floats(2, -0.2, 0.2)
		spheres = append(spheres, sphere{float32(k%3-1)*2 + shift[0], float32(k/3%3-1)*2 + shift[1], float32(6 - k/9*2), c.floats(1, 0.4, 0.75)[0]})
	}
	return spheres
}

func raySpheres(c *Case, n int) {
	spheres, side := twoLayers(c), int(math.Sqrt(float64(n)))+1
	dx, dy, dz, dist, id := make([]float32, n), make([]float32, n), make([]float32, n), c.out(n, 3e-4, 0), make([]int32, n)
	for i := range n {
		u, v := 1.4*(float64(i%side)+0.5)/float64(side)-0.7, 1.4*(float64(i/side)+0.5)/float64(side)-0.7
		length := math.Sqrt(u*u + v*v + 1)
		dx[i], dy[i], dz[i] = float32(u/length), float32(v/length), float32(1/length)
		for _, s := range spheres {
			if _, d := s.meet(dx[i], dy[i], dz[i]); max(d, -d) < 2e-3 { // A grazing ray may go either way.
				uncheck(c, dist, i)
				uncheck(c, id, i)
			}
		}
	}
	c.set(func() {
		for i := range n {
			dist[i], id[i] = 1e30, -1
			for k, s := range spheres {
				if along, d := s.meet(dx[i], dy[i], dz[i]); d > 0 {
					if t := along - sqrt(d); t > 0 && t < dist[i] {
						dist[i], id[i] = t, int32(k)
					}
				}
			}
		}
	}, slice(spheres), count(len(spheres)), slice(dx), slice(dy), slice(dz), slice(dist), slice(id), count(n))
}
