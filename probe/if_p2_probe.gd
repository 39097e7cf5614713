extends "story_checks.gd"
## Rulesets as data: the validator, and one portable scenario under four systems.

const SYSTEMS := {"ff": "ff-2d6", "d20": "srd-d20", "pbta": "pbta", "nox": "nox-2d10"}
const ENDINGS := {"failure": "repelled", "success": "triumph", "partial": "scraped"}

## It has nine mistakes, and each of these is in the message for one.
const MISTAKES: Array[String] = ["1d6*10", "min", "grit", "mettle", "nonsense", "sideways", "r2", "brawn", "shrug"]
const MALFORMED := {
	"id": "broken",
	"name": "Broken",
	"dice": {"default": "2d6"},
	"attributes": [{"key": "grit", "gen": "1d6*10"}, {"key": "wit", "min": 5, "max": 1}, {"key": "grit"}],
	"resources": [{"key": "vigor", "from": "mettle"}],
	"resolutionRules": [
		{"id": "r1", "compare": "nonsense", "bands": [{"id": "success", "when": "success"}, {"id": "failure", "when": "fail"}]},
		{
			"id": "r3",
			"operands": [{"type": "const", "value": 1, "role": "sideways"}],
			"compare": "threshold-bands",
			"bands": [{"id": "success"}],
			"postEffects": [{"kind": "shrug"}],
		},
	],
	"portability": {
		"attributeMap": {"prowess": "brawn"},
		"semantics": {
			"skill-test": {
				"rule": "r2",
				"difficulty": {
					"mode": "rollModifier",
					"ladder": {"trivial": 2, "easy": 1, "standard": 0, "hard": -1, "formidable": -2, "heroic": -3},
				},
			},
		},
	},
}

var _rulesets := {}
var _scenario: IFScenario


func _title() -> String:
	return "if-engine-p2 —"


func _run() -> void:
	_scenario = IFScenario.from_file(sample("scenarios/portable-trial.json"))
	_check_validator()
	note("builtins", 3)
	note("custom", _rulesets.nox.id)
	note("scenario", _scenario.id)
	var div_seed := _diverging_seed()
	note("div_seed", div_seed)
	var signature := _check_portability(div_seed)
	_check_malformed()
	var again := "".join(SYSTEMS.keys().map(func(system: String) -> String: return _played(system, div_seed).content_hash()))
	check_equal(again.sha256_text(), signature, "a second run is identical")
	note("sig", signature.left(16))


func _check_validator() -> void:
	for system: String in SYSTEMS:
		var path := sample("rulesets/%s.json" % SYSTEMS[system])
		var report := IFRulesetValidator.validate_file(path)
		check_equal([report.ok, report.errors, report.warnings], [true, [], []], "%s is sound" % system)
		check_equal(report.ruleset.id, SYSTEMS[system], "and runnable")
		_rulesets[system] = IFRulesetValidator.import_ruleset(JSON.parse_string(FileAccess.get_file_as_string(path)))
		check_equal(_scenario.validate(_rulesets[system]), [], "the scenario suits %s" % system)


func _played(system: String, seed_value: int) -> IFRunner:
	var runner := IFRunner.new()
	runner.load(_rulesets[system], _scenario, seed_value)
	runner.start()
	play_out(runner)
	return runner


func _diverging_seed() -> int:
	for seed_value in range(1, 500):
		var band_of := func(system: String) -> String: return _played(system, seed_value).state.last_check.canonical_band
		if ["ff", "d20", "pbta"].map(band_of) == ["failure", "success", "partial"]:
			return seed_value
	return -1


func _check_portability(seed_value: int) -> String:
	var rolls := {}
	var bands := PackedStringArray()
	var endings := PackedStringArray()
	var hashes := ""
	for system: String in SYSTEMS:
		var runner := _played(system, seed_value)
		rolls[system] = runner.state.last_check
		check_equal(runner.ending().id, ENDINGS[rolls[system].canonical_band], "%s routes on the canonical band" % system)
		bands.append("%s:%s" % [system, rolls[system].canonical_band])
		endings.append("%s:%s" % [system, runner.ending().id])
		hashes += runner.content_hash()
	check_equal(Array(endings).slice(0, 3), ["ff:repelled", "d20:triumph", "pbta:scraped"], "one seed, three endings")
	var modes := [rolls.ff.compare, rolls.d20.compare, rolls.pbta.compare]
	check_equal(modes, ["roll-under", "meet-or-beat", "threshold-bands"], "three compare modes")
	check_equal(rolls.ff.target, _played("ff", seed_value).state.get_attr("SKILL") - 2, "hard lowers the target")
	check_equal([rolls.d20.target, rolls.pbta.modifier], [20, -1], "or sets the DC, or lowers the roll")
	check_equal(rolls.nox.dice, "2d10", "the custom ruleset rolls its own dice")
	note("bands", "[%s]" % ",".join(bands.slice(0, 3)))
	note("endings", "[%s]" % ",".join(endings))
	return hashes.sha256_text()


func _check_malformed() -> void:
	var report := IFRulesetValidator.validate(MALFORMED)
	check_equal([report.ok, report.ruleset, IFRulesetValidator.import_ruleset(MALFORMED)], [false, null, null], "refused")
	check_equal(report.errors.size(), MISTAKES.size(), "one error for each mistake: %s" % [report.errors])
	for word in MISTAKES:
		check(report.errors.any(func(error: String) -> bool: return word in error), "an error names %s" % word)
	note("malformed_errors", report.errors.size())
