package robots

import "testing"

func TestAccessFor(t *testing.T) {
	for want, statuses := range map[Access][]int{
		Obey:        {200, 204, 206, 299},
		AllowAll:    {301, 302, 308, 400, 401, 403, 404, 410, 499},
		DisallowAll: {0, 101, 429, 500, 503, 599, 999},
	} {
		for _, status := range statuses {
			if got := AccessFor(status); got != want {
				t.Errorf("AccessFor(%d) = %d, want %d", status, got, want)
			}
		}
	}
}
