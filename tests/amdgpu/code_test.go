package amdgpu

import (
	"fmt"
	"os/exec"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/goispc/goispc"
	"github.com/goispc/goispc/opt"
	"github.com/goispc/goispc/tests/harness"
	"github.com/goispc/goispc/tests/kernels"
)

func compile(t *testing.T, chip, source string, output goispc.Output) (*goispc.Artifact, error) {
	t.Helper()
	options := harness.Options(target(t, chip), opt.Default())
	options.Output = output
	result, err := goispc.Compile(t.Context(), goispc.FromString("k.ispc", source), options)
	if err != nil {
		return nil, err
	}
	return result.Artifacts[0], nil
}

func assembly(t *testing.T, chip string, k kernels.Kernel) string {
	t.Helper()
	a, err := compile(t, chip, k.Source(), goispc.Assembly)
	if err != nil {
		t.Fatal(err)
	}
	return string(a.Code)
}

// A cost is what one kernel takes of a chip.
type cost struct{ instructions, vectorRegisters, scalarRegisters, scratch, divergentBranches int }

var (
	instructionPattern = regexp.MustCompile(`(?m)^\t[a-z]+_\w+`)
	divergencePattern  = regexp.MustCompile(`saveexec|v_cmpx|s_(?:andn2|and_not1)_b\d+ exec`)
)

func measure(t *testing.T, listing, kernel string) cost {
	t.Helper()
	_, text, found := strings.Cut(listing, "\n"+kernel+":")
	if !found {
		t.Fatalf("no kernel %s in\n%s", kernel, listing)
	}
	code, _, _ := strings.Cut(text, ".amdhsa_kernel")
	_, metadata, _ := strings.Cut(listing, ".amdgpu_metadata")
	_, metadata, _ = strings.Cut(metadata, " "+kernel+"\n")
	field := func(name string) int {
		n, _ := strconv.Atoi(regexp.MustCompile(`\.` + name + `: +(\d+)`).FindStringSubmatch(metadata)[1])
		return n
	}
	return cost{
		len(instructionPattern.FindAllString(code, -1)), field("vgpr_count"), field("sgpr_count"),
		field("private_segment_fixed_size"), len(divergencePattern.FindAllString(code, -1)),
	}
}

// streaming lists the benchmark kernels that map elements without a branch.
var streaming = []string{
	"saxpy", "triad", "hash_keys", "springs", "normalize", "audio_mix", "blur", "jacobi", "rgb_to_gray", "transform_points",
}

// TestStreamingCode checks that a streaming kernel lives in registers, and has one divergent branch:
// the one around all its accesses.
func TestStreamingCode(t *testing.T) {
	for _, k := range kernels.Core() {
		for _, chip := range chips {
			if !slices.Contains(streaming, k.Name) {
				continue
			}
			if c := measure(t, assembly(t, chip, k), k.Name); c.scratch != 0 || c.divergentBranches != 1 {
				t.Errorf("%s on %s has %d bytes of scratch and %d divergent branches", k.Name, chip, c.scratch, c.divergentBranches)
			}
		}
	}
}

// TestAgainstClang compares our code with clang's for OpenCL C. With -v it prints the table of docs/amdgpu.md.
func TestAgainstClang(t *testing.T) {
	clang, err := exec.LookPath("clang-22")
	if err != nil {
		t.Skip("clang-22 is not installed")
	}
	for _, chip := range chips[:2] {
		listing, err := exec.CommandContext(t.Context(), clang, "--target=amdgcn-amd-amdhsa", "-mcpu="+chip, "-nogpulib", "-O3", "-S", "-o", "-",
			"-cl-fp32-correctly-rounded-divide-sqrt", fmt.Sprint("-DWAVE=", target(t, chip).Width), "testdata/streaming.cl").CombinedOutput()
		if err != nil {
			t.Fatalf("%v\n%s", err, listing)
		}
		for _, k := range kernels.Core() {
			if !slices.Contains(streaming[:5], k.Name) {
				continue
			}
			ours := measure(t, assembly(t, chip, k), k.Name)
			theirs := measure(t, string(listing), strings.Replace(k.Name, "normalize", "normalized", 1)) // OpenCL has a normalize
			row := fmt.Sprintf("| %s | %s |", k.Name, chip)
			for _, pair := range [][2]int{
				{ours.instructions, theirs.instructions}, {ours.vectorRegisters, theirs.vectorRegisters},
				{ours.scalarRegisters, theirs.scalarRegisters}, {ours.scratch, theirs.scratch},
			} {
				row += fmt.Sprintf(" %d / %d |", pair[0], pair[1])
				if 4*pair[0] > 5*pair[1] {
					t.Errorf("%s on %s: %d is over 1.25 times clang's %d", k.Name, chip, pair[0], pair[1])
				}
			}
			t.Log(row)
		}
	}
}
