extends "story_checks.gd"
## Adventures: a one-off, and a campaign that is saved, resumed and carried by both tiers of character.

var _ruleset: IFRuleset
var _campaign: IFCampaign


func _title() -> String:
	return "if-engine-p1 —"


func _run() -> void:
	_ruleset = IFRuleset.builtin("ff-2d6")
	_campaign = IFCampaign.from_file(sample("campaigns/crown-of-embers.json"))
	_check_content()
	_check_oneoff()
	var between := _check_first_module()
	var finished := _check_second_module(between)
	_check_requires(between)
	_check_determinism(finished)
	note("campaign", _campaign.id)
	note("modules", finished.long_term.progress.completedModules.size())
	note("save_sha", finished.content_hash().left(16))


func _check_content() -> void:
	var contents: Array[IFContent] = [
		_campaign,
		IFModule.from_file(sample("modules/whispering-vault.json")),
		IFCharacter.from_file(sample("characters/sir-alden.json")),
		IFCharacter.from_file(sample("characters/naomi-companion.json")),
	]
	for content in contents:
		check(not content.id.is_empty() and not content.name.is_empty(), "%s has an id and a name" % content.id)
		check_equal(content.validate(_ruleset), [], "%s is sound" % content.id)
	var derived: Dictionary = (contents[3] as IFCharacter).to_slot_sheet(_ruleset).attributes
	check_equal(derived, {"SKILL": 11, "STAMINA": 19, "LUCK": 7}, "a companion's sheet is derived")


func _check_oneoff() -> void:
	var runner := IFOneOffRunner.new()
	check_equal(runner.begin(IFOneOff.from_file(sample("adventures/goblin-toll.json")), _ruleset), APPLIED, "it begins")
	check_equal([runner.outcome(), runner.state().get_attr("STAMINA")], ["", 20], "it is played by its character")
	play_out(runner)
	check_equal([runner.is_ended(), runner.ending().kind, runner.outcome()], [true, "victory", "complete"], "it is won")
	check_equal([runner.save().save_kind, runner.save().long_term], ["oneoff", null], "it has no long-term store")
	note("oneoff", runner.ending().kind)


func _begun() -> IFCampaignRunner:
	var runner := IFCampaignRunner.new()
	check_equal(runner.begin(_campaign, _ruleset), APPLIED, "the campaign begins")
	check_equal(runner.start_current_module(), APPLIED, "its first module is in play")
	return runner


func _resumed(saved: Variant) -> IFCampaignRunner:
	var runner := IFCampaignRunner.new()
	check_equal(runner.resume(saved, _campaign, _ruleset), APPLIED, "the campaign resumes")
	return runner


func _check_first_module() -> IFSaveGame:
	var runner := _begun()
	check_equal([runner.active_module_id(), runner.is_between_modules()], ["whispering-vault", false], "module 1")
	take(runner, ["light_torch"])
	check_equal(runner.state().get_var("vault_torch_lit"), 1, "a scene's variable is set")
	play_out(runner)
	var standing := [runner.is_ended(), runner.is_between_modules(), runner.is_campaign_ended(), runner.campaign_status()]
	check_equal(standing, [true, true, false, "active"], "the campaign waits between modules")

	var saved := runner.save()
	var data := saved.to_dict()
	check_equal([data.saveKind, data.shortTerm], ["campaign", null], "there is no short-term half between modules")
	check_equal(data.longTerm.campaignVars, {"world.embers": 1, "world.vault_opened": 1}, "the world is carried")
	var knight: Dictionary = data.longTerm.roster[0].character
	var stamina: int = runner.state().get_attr("STAMINA")
	check(stamina < 20 and knight.sheet.attributes.STAMINA == stamina, "the knight keeps his wounds")
	check_equal([knight.items.ember_shard, knight.vars["char.valor"]], [1, 3], "his items and his variables")
	check_equal(knight.history[0].module, "whispering-vault", "and his history")
	check("vault_torch_lit" not in saved.to_canonical_json(), "a scene's variable never reaches the long-term store")
	return saved


func _check_second_module(between: IFSaveGame) -> IFSaveGame:
	var runner := _resumed(IFSaveGame.from_dict(through_json(between.to_dict())))
	check_equal([runner.is_between_modules(), runner.active_module_id()], [true, "sunken-market"], "it resumes between")
	check_equal(runner.start_current_module(), APPLIED, "the world opens module 2")
	var state := runner.state()
	check_equal(state.attributes, {"SKILL": 11, "STAMINA": 19, "LUCK": 7}, "the companion plays it")
	check_equal([state.get_var("world.embers"), state.get_var("vault_torch_lit")], [1, 0], "only the world came along")
	play_out(runner)
	check_equal([runner.is_campaign_ended(), runner.campaign_status()], [true, "complete"], "the campaign is complete")
	var store := runner.long_term()
	check_equal(store.progress.completedModules, ["whispering-vault", "sunken-market"], "both modules are completed")
	check_equal(store.roster[0], between.long_term.roster[0], "the knight is as module 1 left him")
	check(store.roster[1].character.materialized, "the companion now has a sheet of her own")
	check_refused(runner, runner.start_current_module, "ended")
	return runner.save()


func _check_requires(between: IFSaveGame) -> void:
	var shut := between.to_dict()
	shut.longTerm.campaignVars["world.vault_opened"] = 0
	var runner := _resumed(shut)
	check_refused(runner, runner.start_current_module, "requirements-unmet")


func _check_determinism(finished: IFSaveGame) -> void:
	var whole := _begun()
	take(whole, ["light_torch"])
	var halfway := whole.save()
	check_equal(halfway.short_term.moduleId, "whispering-vault", "a save in mid-module has its short-term half")
	for runner: IFCampaignRunner in [whole, _resumed(halfway.to_canonical_json())]:
		play_out(runner)
		runner.start_current_module()
		play_out(runner)
		check_equal(runner.save().content_hash(), finished.content_hash(), "saving changes nothing that follows")
