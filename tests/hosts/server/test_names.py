"""The route that reads a list of names."""

from tests.club.test_workbooks import MEMBERS, workbook


def post(server, content, **query):
    return server.http.post("/api/names", content=content, params=query)


def test_a_question_is_answered_with_a_reading_s_query_or_by_sending_its_text(server):
    text = "Lee, Ann\nKay, Bob"
    asked = post(server, text).json()
    assert len(asked["readings"]) == 4
    for reading in asked["readings"]:
        for answer in (post(server, text, **reading["query"]), post(server, reading["text"])):
            assert answer.json()["question"] is None
            assert [each["names"] for each in answer.json()["readings"]] == [reading["names"]]


def test_a_reading_has_its_couples_its_columns_and_what_was_left_out(server):
    (reading,) = post(server, "Name,Paid,Partner\nCy,yes,\nAnn,no,Bob", pairs=True).json()["readings"]
    assert (reading["names"], reading["couples"]) == (["Ann", "Bob", "Cy"], [["Ann", "Bob"]])
    assert (reading["headings"], reading["used"]) == (["Name", "Paid", "Partner"], [[1], [3]])
    assert [entry["left_out"] for entry in reading["entries"]] == ["a heading", None, None, None]


def test_a_workbook(server):
    (reading,) = post(server, workbook(Members=MEMBERS), columns="3,2").json()["readings"]
    assert reading["names"] == ["Núñez José", "Ann"]


def test_a_bad_query_is_refused_by_name(server):
    for query, cause in [
        ({"columns": "x"}, "numbers"),
        ({"partner": "9"}, "no column 9"),
        ({"answers": "y"}, '"y"'),
    ]:
        answer = post(server, "Ann", **query)
        assert answer.is_client_error
        assert cause in answer.json()["message"]
