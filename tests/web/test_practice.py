import json

from helper.practice.puzzles import token_of
from tests.web.serving import TURN, post, refusal, served

ANSWER = "惊世骇俗"


def test_a_game_needs_only_its_token_and_no_reply_spoils_it(api, small_helper):
    made = post(api, "practice/new", answer=ANSWER)
    with served(None, small_helper.store.space, public=True) as other:
        played = post(other, "practice/play", **made, guesses=["爱憎分明"], count=True)
        nudges = post(other, "practice/nudge", **made, guesses=["爱憎分明"])
        won = post(other, "practice/play", **made, guesses=["爱憎分明", ANSWER], mode="zhuyin")
    assert (played["turns"], played["count"], played["over"]) == ([TURN], 2, False)
    assert played["rows"] == post(api, "board", turns=[TURN])["rows"]
    assert set(ANSWER) & set(json.dumps([made, played, nudges], ensure_ascii=False)) == {"惊"}  # the last nudge
    assert (won["won"], won["answer"]) == (True, ANSWER)
    assert post(api, "practice/play", **made, give_up=True)["answer"] == ANSWER


def test_no_refusal_names_the_answer(api):
    token = token_of(ANSWER)
    for fields, cause in [
        ({"puzzle": token[:-2]}, "damaged"),
        ({"puzzle": "2" + token[1:]}, "newer release"),
        ({"puzzle": "题"}, "damaged"),
        ({"puzzle": ""}, "damaged"),
        ({"puzzle": token_of("crane")}, "another game"),
        ({"puzzle": token_of("呼呼呼呼")}, "not in the loaded list"),
        ({"puzzle": token, "guesses": ["abc"]}, "not four"),
        ({"puzzle": token, "guesses": ["爱憎分明"] * 11}, "is over"),
    ]:
        message = refusal(api.post("/api/practice/play", json=fields))["message"]
        assert cause in message
        assert not any(answer in message for answer in (ANSWER, "crane", "呼呼呼呼"))
