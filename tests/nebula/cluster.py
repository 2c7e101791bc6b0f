"""Scripts a stand-in as a healthy cluster that remembers its spaces' schemas and rows, enough for a load."""

import json
import re
import time
from collections import Counter
from dataclasses import dataclass, field

from tests.nebula.standin import refusal, table

TEXT = r'"(?:[^"\\]|\\.)*"'
KEY = rf"{TEXT}(?:->{TEXT}@-?\d+)?"
MISSING = refusal("SpaceNotFound: Space not existed!")


@dataclass
class Space:
    description: list  # partitions, replicas, vid type, comment
    definitions: dict = field(default_factory=dict)
    indexes: dict = field(default_factory=dict)
    rows: dict = field(default_factory=dict)  # by table and key, the values as they were written
    roles: list = field(default_factory=list)

    @property
    def counts(self):
        return Counter(name for name, _ in self.rows if name != "graph_info")

    def values(self, name, key):
        return json.loads(f"[{self.rows[name, key]}]") if (name, key) in self.rows else None


class Cluster:
    def __init__(self, server):
        self.spaces, self.claim, self._server = {}, ["", 0], server
        script = {
            "USE `(.*)`": lambda m: table() if m[1] in self.spaces else MISSING,
            "DESCRIBE SPACE `(.*)`": self._describe,
            "SHOW HOSTS": lambda _: table(["Status"], ["ONLINE"]),
            "SHOW SPACES": lambda _: table(["Name"], *([name] for name in self.spaces)),
            r'CREATE SPACE .* `(.*)` .* = (\d+), .* = (\d+), vid_type = (\S+)\) COMMENT = "(.*)"': self._create_space,
            r"CREATE (TAG|EDGE) IF NOT EXISTS (\w+)\((.*?)\)": self._define,
            r"CREATE (TAG|EDGE) INDEX IF NOT EXISTS (\w+) ON (\w+)\((\w*)": self._index,
            "CLEAR SPACE `(.*)`": lambda m: self.spaces[m[1]].rows.clear(),
            "DROP SPACE IF EXISTS `(.*)`": lambda m: self.spaces.__delitem__(m[1]),
            "SHOW ROLES IN `(.*)`": lambda m: table(["Role Type", "Account"], *self.spaces[m[1]].roles),
            r"GRANT ROLE (\w+) ON `(.*)` TO `(.*)`": lambda m: self.spaces[m[2]].roles.append([m[1], m[3]]),
            "(INSERT|DELETE) .*": self._write,
            "SHOW (TAG|EDGE)S": lambda m: table(["Name"], *([n] for kind, n in self._here.definitions if kind == m[1])),
            r"DESCRIBE (TAG|EDGE) `(\w+)`": lambda m: table(["Field", "Type"], *self._here.definitions[m[1], m[2]]),
            "SHOW (TAG|EDGE) INDEXES": self._show_indexes,
            "REBUILD|SUBMIT JOB": lambda _: table(["New Job Id"], [1]),
            r"SHOW JOB \d": lambda _: table(["Status"], ["FINISHED"]),
            "SHOW STATS": lambda _: table(["Type", "Name", "Count"], *(["Tag", *r] for r in self._here.counts.items())),
            r"LOOKUP ON `(\w+)`": lambda m: table(["entries"], [self._here.counts[m[1]]]),
            r"MATCH \(v:graph_info\)": self._details,
            "FETCH PROP ON graph_info": self._info_vertices,
            f"FETCH PROP ON made ({TEXT})": self._made,
            r"FETCH PROP ON `(?P<name>\w+)` (?P<ids>.*) YIELD (?P<row>.*)": self._read,
            r"GO FROM (?P<ids>.*) OVER `(?P<name>\w+)`(?P<row>.*)": self._read,
            r"MATCH \(v\) RETURN collect": self._ids,
            r"ALTER (TAG|EDGE) `(\w+)` ADD \(`(\w+)` (\w+)": self._alter,
            rf"UPSERT VERTEX ON claim .* SET holder = ({TEXT}).* WHEN (?:.*timestamp\(\) - (\d+))?": self._sign,
            f"UPDATE VERTEX ON claim .* WHEN holder == ({TEXT})": self._release,
        }
        for pattern, action in script.items():
            server.on(pattern, lambda match, action=action: action(match) or table())

    @property
    def _here(self):
        return self.spaces[self._server.space]

    def _describe(self, match):
        columns = ["Partition Number", "Replica Factor", "Vid Type", "Comment"]
        return table(columns, self.spaces[match[1]].description) if match[1] in self.spaces else MISSING

    def _create_space(self, match):
        self.spaces.setdefault(match[1], Space([int(match[2]), int(match[3]), match[4], match[5]]))

    def _define(self, match):
        fields = [field.replace(" int", " int64").split() for field in match[3].split(",") if field]
        self._here.definitions.setdefault((match[1], match[2]), fields)

    def _index(self, match):
        self._here.indexes.setdefault((match[1], match[2]), [match[3], match[4].split()])

    def _show_indexes(self, match):
        rows = ([name, *index] for (kind, name), index in self._here.indexes.items() if kind == match[1])
        return table(["Index Name", f"By {match[1].title()}", "Columns"], *rows)

    def _write(self, match):
        rows = self._here.rows
        for statement in re.findall(rf'(?:{TEXT}|[^";])+', match[0]):
            verb, name = re.match(r" ?(\w+) \w+ `?(\w*)", statement).groups()
            for key, values in re.findall(rf'({KEY})(?::\(((?:{TEXT}|[^")])*)\))?', statement):
                if verb == "INSERT":
                    rows[name, key] = values
                for found in [row for row in rows if verb == "DELETE" and row[1] == key and name in ("", row[0])]:
                    del rows[found]

    def _details(self, _):
        return table(["version", "details"], *filter(None, [self._here.values("graph_info", '"graph_info"')]))

    def _info_vertices(self, _):
        keys = [key for name, key in list(self._here.rows) if name == "graph_info"]
        rows = ([json.loads(key), (self._here.values("graph_info", key) or [None])[-1]] for key in keys)
        return table(["vid", "details"], *rows)

    def _made(self, match):
        values = self._here.values("made", match[1])
        return table(["outline"], values[1:]) if values else table()

    def _read(self, match):
        ids, texts = set(re.findall(TEXT, match["ids"])), []
        for name, key in list(self._here.rows):
            ends = re.findall(TEXT, key)
            if name == match["name"] and ends["REVERSELY" in match["row"]] in ids:
                rank = [key.rpartition("@")[2]] if ends[1:] else []
                values = self._here.values(name, key) if "`.`" in match["row"] else []
                cells = (cell if isinstance(cell, str) else json.dumps(cell).removesuffix(".0") for cell in values)
                texts.append("\x1f".join([*map(json.loads, ends), *rank, *cells]))
        return table(["texts"], [texts])

    def _ids(self, _):
        return table(["ids"], [[json.loads(key) for _, key in self._here.rows if re.fullmatch(TEXT, key)]])

    def _alter(self, match):
        self._here.definitions[match[1], match[2]].append([match[3], match[4]])

    def _sign(self, match):
        signer, (holder, renewed) = json.loads(match[1]), self.claim
        if holder == signer or (match[2] and (not holder or renewed < time.time() - int(match[2]))):
            self.claim = [signer, time.time()]
        return table(["holder", "renewed"], self.claim)

    def _release(self, match):
        if self.claim[0] == json.loads(match[1]):
            self.claim = ["", 0]
