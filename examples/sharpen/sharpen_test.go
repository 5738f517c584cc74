package sharpen

import (
	"fmt"
	"image"
	"math/rand/v2"
	"slices"
	"testing"
)

func Example_tooShort() {
	defer func() { fmt.Println(recover()) }()
	SharpenPixels(make([]uint8, 9), make([]uint8, 7), 3, 3, 1, 3)
	// Output: sharpen.ispc:7:82: index out of range: src[7] with length 7
}

func imageInGo(src *image.NRGBA) *image.NRGBA {
	dst, p, stride := &image.NRGBA{Pix: slices.Clone(src.Pix), Stride: src.Stride, Rect: src.Rect}, src.Pix, src.Stride
	for y := 1; y < src.Rect.Dy()-1; y++ {
		for at := y*stride + 4; at < y*stride+4*(src.Rect.Dx()-1); at++ {
			around := int(p[at-4]) + int(p[at+4]) + int(p[at-stride]) + int(p[at+stride])
			dst.Pix[at] = uint8(min(max(5*int(p[at])-around, 0), 255))
		}
	}
	return dst
}

func noise(width, height int) *image.NRGBA {
	r, img := rand.New(rand.NewPCG(1, 2)), image.NewNRGBA(image.Rect(0, 0, width, height))
	for i := range img.Pix {
		img.Pix[i] = uint8(r.IntN(256))
	}
	return img
}

func TestImage(t *testing.T) {
	whole := noise(70, 9)
	for width := range 70 {
		src := whole.SubImage(image.Rect(70-width, width%9, 70, 9)).(*image.NRGBA)
		if !slices.Equal(Image(src).Pix, imageInGo(src).Pix) {
			t.Errorf("an image of %v differs", src.Rect.Size())
		}
	}
}

func BenchmarkImage(b *testing.B) {
	src := noise(640, 360)
	for name, filter := range map[string]func(*image.NRGBA) *image.NRGBA{KernelISA(): Image, "loop": imageInGo} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				filter(src)
			}
		})
	}
}
