"""Rules as a PMML 4.4 AssociationModel."""

import re
from collections.abc import Iterator
from itertools import pairwise
from xml.sax.saxutils import quoteattr

import numpy as np

from arffmine.mining.index import ItemsetIndex
from arffmine.mining.itemsets import Itemsets
from arffmine.mining.rules import Rules

_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")

_START = """\
<?xml version="1.0" encoding="UTF-8"?>
<PMML xmlns="http://www.dmg.org/PMML-4_4" version="4.4">
  <Header description="Association rules"><Application name="arffmine"/></Header>
  <DataDictionary numberOfFields="2">
    <DataField name="transaction" optype="categorical" dataType="string"/>
    <DataField name="item" optype="categorical" dataType="string"/>
  </DataDictionary>
  <AssociationModel functionName="associationRules" numberOfTransactions="{baskets}" \
minimumSupport="{support}" minimumConfidence="{confidence}" numberOfItems="{items}" \
numberOfItemsets="{itemsets}" numberOfRules="{rules}">
    <MiningSchema>
      <MiningField name="transaction" usageType="group"/>
      <MiningField name="item" usageType="active"/>
    </MiningSchema>
"""
_RULE = (
    '    <AssociationRule antecedent="{}" consequent="{}" '
    'support="{}" confidence="{}" lift="{}" leverage="{}"/>\n'
)
_END = "  </AssociationModel>\n</PMML>\n"


def pmml_chunks(rules: Rules) -> Iterator[str]:
    """The document, in parts. Items and itemsets are listed once, and referred to by number."""
    sides, lefts, rights, _ = rules.columns
    used, places = np.unique(np.append(lefts, rights), return_inverse=True)
    sides = sides.take(used)
    keys = ItemsetIndex(sides[:0]).keys_of(sides)
    _, firsts, same = np.unique(keys, return_index=True, return_inverse=True)
    order = np.argsort(firsts)
    itemsets, ids = sides.take(firsts[order]), (np.argsort(order) + 1)[same[places]].reshape(2, -1)
    items = np.unique(itemsets.columns.members).tolist()
    yield _START.format(
        baskets=rules.basket_count,
        support=min(rules.query.min_count / max(rules.basket_count, 1), 1.0),
        confidence=float(rules.query.confidence),
        items=len(items),
        itemsets=len(itemsets),
        rules=len(rules),
    )
    yield "".join(f'    <Item id="{i + 1}" value={_quoted(rules.items[i])}/>\n' for i in items)
    yield from _itemset_chunks(itemsets)
    start = 0
    for block in rules.blocks():
        measures = map(block.measure, ("support", "confidence", "lift", "leverage"))
        columns = *ids[:, start : start + len(block)], *measures
        yield "".join(map(_RULE.format, *(column.tolist() for column in columns)))
        start += len(block)
    yield _END


def _itemset_chunks(itemsets: Itemsets) -> Iterator[str]:
    number = 0
    for block in itemsets.blocks():
        offsets, members, counts = block.columns
        references = [f'<ItemRef itemRef="{item + 1}"/>' for item in members.tolist()]
        lines = []
        for (start, stop), count in zip(pairwise(offsets.tolist()), counts.tolist(), strict=True):
            number += 1
            lines.append(
                f'    <Itemset id="{number}" support="{count / block.basket_count}" '
                f'numberOfItems="{stop - start}">{"".join(references[start:stop])}</Itemset>\n'
            )
        yield "".join(lines)


def _quoted(name: str) -> str:
    r"""An attribute's value. What XML cannot hold at all is spelled out.

    >>> print(_quoted("a<b\x01"))
    "a&lt;b\x01"
    """
    return quoteattr(_NOT_XML.sub(lambda found: ascii(found[0])[1:-1], name))
