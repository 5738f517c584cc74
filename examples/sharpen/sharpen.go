package sharpen

import (
	"image"
	"slices"
)

// Image returns a sharper copy of src.
func Image(src *image.NRGBA) *image.NRGBA {
	const pixel = 4
	dst := &image.NRGBA{Pix: slices.Clone(src.Pix), Stride: src.Stride, Rect: src.Rect}
	SharpenPixels(dst.Pix, src.Pix, int32(src.Rect.Dx()), int32(src.Rect.Dy()), pixel, int32(src.Stride))
	return dst
}
