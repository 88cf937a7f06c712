"""A draft that a test edits as the page would."""

from counterfire.api.drafts import DRAFT
from counterfire.api.user_content import UserContent
from counterfire.workshop import saving, starting
from counterfire.workshop.bench import Bench
from counterfire.workshop.edits import Edit, carry_out
from counterfire.workshop.view import view_of


class Editing:
    def __init__(self, own, id_):
        self.own, self.id, self.key = own, id_, DRAFT + id_

    @classmethod
    def new(cls, folder, game, start="blank"):
        return cls(own := UserContent(folder), starting.afresh(own, game, start))

    @classmethod
    def of(cls, folder, key, as_copy=False):
        return cls(own := UserContent(folder), starting.from_scenario(own, key, as_copy))

    @property
    def bench(self):
        return Bench(self.own.drafts.read(self.id), self.own)

    @property
    def texts(self):
        return self.own.drafts.read(self.id).texts

    def do(self, action, path="", value=None, **more):
        """Gives the path of what it made."""
        draft, made = carry_out(self.bench, Edit(do=action, path=path, value=value, **more))
        self.own.drafts.write(self.id, draft)
        return made

    def use(self, tool, *points, **more):
        return self.do("use", tool=tool, points=points, **more)

    def drag(self, path, start, end, handle=""):
        return self.do("drag", path, points=(start, end), handle=handle)

    def get(self, path):
        return self.bench.work.get(path)

    def view(self, selected=""):
        return view_of(self.bench, selected)

    def save(self):
        """Gives its key in the lobby."""
        self.own.drafts.write(self.id, draft := saving.save(self.bench))
        return saving.saved_as(draft, self.own)


def fields_in(fields):
    for field in fields:
        yield field
        yield from fields_in(field.fields)
