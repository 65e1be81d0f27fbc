import gzip
import io

import arff as liac
import pytest
from hypothesis import given
from hypothesis import strategies as st

from arffmine import InputError, arff

TEXT = st.text("ab ,'\"\\%?{}@\n\r\t\0\x1e\x85\xa0ł1u", max_size=5)
WEIGHTS = st.sampled_from([1.0, 1.0, 0.0, 0.1234567, 1e-9])


@st.composite
def columns(draw, depth):
    """Attributes, each with a strategy for its values."""
    found = []
    for name in draw(st.lists(TEXT, min_size=1, max_size=3, unique=True)):
        kind = draw(
            st.sampled_from(["nominal", "real", "string", "date", "relational"][: 4 + depth])
        )
        attribute = arff.Attribute(name, kind, weight=draw(WEIGHTS))
        values = {"real": st.floats(allow_nan=False), "date": st.just("2024-02-29T01:02:03")}
        values = values.get(kind, TEXT)
        if kind == "nominal":
            labels = tuple(draw(st.lists(TEXT, min_size=1, max_size=3, unique=True)))
            attribute, values = attribute._replace(labels=labels), st.sampled_from(labels)
        elif kind == "relational":
            inner, inner_values = zip(*draw(columns(depth - 1)), strict=True)
            attribute = attribute._replace(attributes=inner)
            values = st.lists(st.tuples(*inner_values).map(list), max_size=2)
        found.append((attribute, st.none() | values))
    return found


@given(st.data())
def test_writing_and_reading_loses_nothing(data):
    attributes, values = zip(*data.draw(columns(1)), strict=True)
    rows = data.draw(st.lists(st.tuples(*values).map(list), max_size=4))
    weights = [data.draw(WEIGHTS) for _ in rows]
    given_rows = [dict(enumerate(row)) if data.draw(st.booleans()) else row for row in rows]
    dataset = arff.Dataset(data.draw(TEXT), attributes, given_rows, weights, "one\n\ntwo")
    back = arff.loads(arff.dumps(dataset))
    assert (back.attributes, back.to_liac()["data"]) == (attributes, rows)
    assert (back, back.sparse, back.description) == (dataset, dataset.sparse, "one\n\ntwo")
    assert list(back.weights) == weights
    assert arff.Dataset.from_liac(back.to_liac()) == dataset


@pytest.mark.parametrize("form", [liac.DENSE, liac.LOD, liac.COO, liac.DENSE_GEN, liac.LOD_GEN])
def test_liacs_dicts_go_in_and_out(form):
    text = "@relation r\n@attribute a {x,y}\n@attribute n REAL\n@data\n{0 y}\n{1 2.5}\n{1 ?}\n"
    expected = liac.loads(text)
    assert liac.loads(arff.dumps(liac.loads(text, return_type=form))) == expected
    assert arff.loads(text).to_liac() | {"description": ""} == expected


def test_paths_and_open_files(tmp_path):
    dataset = arff.Dataset("menü", [("dish", ["żurek"])], [["żurek"], [None]])
    text = "@relation menü\n\n@attribute dish {żurek}\n\n@data\nżurek\n?\n"
    for stream in io.StringIO(), io.BytesIO():
        arff.dump(dataset, stream)
        assert stream.getvalue() in (text, text.encode())
        stream.seek(0)
        assert arff.load(stream) == dataset
    arff.dump(dataset, tmp_path / "menu.arff.gz")
    assert gzip.decompress((tmp_path / "menu.arff.gz").read_bytes()).decode() == text
    assert arff.load(tmp_path / "menu.arff.gz") == dataset


@pytest.mark.parametrize("row", [["z", 1], ["x"], ["x", "many"], ["x", [1]], {2: 1}, {"a": "x"}, 5])
def test_rows_that_do_not_fit_are_refused(row):
    with pytest.raises(InputError, match="Row 1"):
        arff.dumps({"relation": "r", "attributes": [("a", ["x"]), ("n", "REAL")], "data": [row]})
