package invoke

import (
	"fmt"
	"image"
	"math"

	"github.com/goispc/goispc/link/signature"
)

// Image returns an array of shape ROWSxCOLUMNS as a picture. Each pixel has one number
// (grey), three (RGB) or four (RGBA): in a third dimension, or in a struct.
//
// Bytes are taken as they are, and so are other numbers if all lie in [0, 1]. Otherwise
// the least becomes black and the greatest white. A NaN is black.
func (v Value) Image() (image.Image, error) {
	if len(v.Shape) != 2 && len(v.Shape) != 3 || v.Len() == 0 {
		return nil, fmt.Errorf("%s is not a picture; give it a shape, as in zeros:480x640", v.Name)
	}
	channels, kind := composition(v.Type)
	if len(v.Shape) == 3 {
		channels *= v.Shape[2]
	}
	if channels != 1 && channels != 3 && channels != 4 {
		return nil, fmt.Errorf("%s has %d numbers for each pixel, and not 1, 3 or 4", v.Name, channels)
	}
	black, white := 0.0, 255.0
	if kind != signature.Uint8 {
		black, white = v.extent()
	}
	var levels []uint8
	for _, x := range v.Numbers() {
		if math.IsNaN(x) {
			x = black
		}
		levels = append(levels, uint8(math.Round(255*min(max((x-black)/(white-black), 0), 1))))
		if channels == 3 && len(levels)%4 == 3 {
			levels = append(levels, 255)
		}
	}
	bounds := image.Rect(0, 0, v.Shape[1], v.Shape[0])
	if channels == 1 {
		return &image.Gray{Pix: levels, Stride: bounds.Dx(), Rect: bounds}, nil
	}
	return &image.NRGBA{Pix: levels, Stride: 4 * bounds.Dx(), Rect: bounds}, nil
}

// extent returns the numbers that become black and white, which differ.
func (v Value) extent() (black, white float64) {
	black, white = math.Inf(1), math.Inf(-1)
	for _, x := range v.Numbers() {
		if !math.IsNaN(x) && !math.IsInf(x, 0) {
			black, white = min(black, x), max(white, x)
		}
	}
	if black >= 0 && white <= 1 || black == white {
		return 0, 1
	}
	return black, white
}
