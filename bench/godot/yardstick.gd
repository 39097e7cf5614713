extends RefCounted
## The unit of cost: build a small Dictionary with a formatted key, and add its value to a table.

const _ROUNDS := 10_000


## In microseconds.
static func measure() -> float:
	var sums := {}
	var from := Time.get_ticks_usec()
	for count in _ROUNDS:
		var item := {"key": "k%d" % (count & 15), "value": count}
		sums[item.key] = sums.get(item.key, 0) + item.value
	return (Time.get_ticks_usec() - from) / float(_ROUNDS)
