"""What a family of distributions declares. Its formulas take arrays, with one row of parameters a sample."""

import math
from collections.abc import Mapping, Sequence
from typing import Any, ClassVar

import numpy as np

from yudo.errors import YudoError, did_you_mean
from yudo.families.domains import Domain
from yudo.families.rows import Weights
from yudo.samples.sample import Array

# One array for each parameter, in the family's order.
type Parameters = Sequence[Array]
type Fixed = Mapping[str, Any]
# The log-likelihood, its gradient and the rows of its Hessian.
type Derivatives = tuple[Array, Sequence[Array], Sequence[Sequence[Array]]]


class Family:
    """A family must give `log_density`, `log_tails`, `draw`, `moments` and `start`, and `quantile` if it measures.

    The other methods are optional. They are written with `*parameters` here, and with names in each family.
    """

    name: ClassVar[str]
    domains: ClassVar[dict[str, Domain]]
    formula: ClassVar[str]  # the density in TeX
    symbols: ClassVar[tuple[str, ...]]  # the parameters as they appear in it
    discrete: ClassVar[bool] = False
    support: ClassVar[tuple[float, float]] = (-math.inf, math.inf)
    given: ClassVar[tuple[str, ...]] = ()  # parameters that are never estimated
    locations: ClassVar[tuple[str, ...]] = ()  # parameters that move with the origin of the data
    limits: ClassVar[dict[str, str]] = {}  # the family that is reached when a parameter is on its edge
    smooth: ClassVar[bool] = True  # the log-likelihood has no kink
    regular: ClassVar[bool] = True  # the support does not depend on the parameters
    heavy_tailed: ClassVar[bool] = False  # the likelihood can have several peaks
    reach: ClassVar[float] = 200  # how many factors of e from its start a parameter is followed
    alternative: "Alternative | None" = None

    def log_density(self, x: Array, *parameters: Any, **_: Any) -> Array:
        raise NotImplementedError

    def log_tails(self, x: Array, *parameters: Any, **_: Any) -> tuple[Array, Array]:
        """log P(X ≤ x) and log P(X > x), for x inside the support."""
        raise NotImplementedError

    def quantile(self, share: Array, *parameters: Any, **_: Any) -> Array:
        raise NotImplementedError

    def draw(self, random: np.random.Generator, shape: tuple[int, ...], *parameters: Any, **_: Any) -> np.ndarray:
        raise NotImplementedError

    def moments(self, *parameters: Any, **_: Any) -> tuple[Array, Array]:
        """The mean and the variance: inf where one diverges, NaN where it is undefined."""
        raise NotImplementedError

    def start(self, x: Array, weights: Weights, fixed: Fixed) -> Parameters:
        """A rough estimate strictly inside the domains, whatever the data."""
        raise NotImplementedError

    def other_starts(self, x: Array, weights: Weights, fixed: Fixed) -> list[Parameters]:
        return []

    def from_moments(self, mean: Array, variance: Array, fixed: Fixed) -> Parameters | None:
        """The solution of the moment equations. It may lie outside the domains."""
        return None

    def closed_form(self, x: Array, weights: Weights, fixed: Fixed) -> Parameters | None:
        """The maximum for exact, untruncated values, where a formula gives it."""
        return None

    def summarise(self, x: Array, weights: Weights) -> tuple[Weights, ...] | None:
        """What `derivatives` needs of exact values: sufficient statistics if there are any. None: no derivatives."""
        return None

    def derivatives(self, summary: Any, *parameters: Any, **_: Any) -> Derivatives:
        """With respect to real parameters, and to the logs of positive ones."""
        raise NotImplementedError

    def unit(self, *parameters: Any, **_: Any) -> Array:
        """The natural size of a step in a real parameter."""
        return parameters[-1]

    def highest(self, fixed: Fixed) -> float:
        """The upper end of the support."""
        return float(np.max(fixed.get("trials", self.support[1])))

    def tail_index(self, *parameters: Any, **_: Any) -> float:
        """Moments of this order and above are not finite."""
        return math.inf

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(self.domains)

    def checked(self, values: Mapping[str, float]) -> dict[str, float]:
        """Parameter values from a user, with the library's stand-ins for the ends of their ranges."""
        checked = {}
        for name, value in values.items():
            if name not in self.domains:
                raise YudoError(f"{self.name} has no parameter '{name}'. {did_you_mean(name, self.names)}")
            domain = self.domains[name]
            if not domain.allows(float(value)):
                raise YudoError(f"The {self.name} parameter {name} must be {domain.description}, not {value:g}.")
            checked[name] = float(domain.internal(np.array(float(value))))
        for name in self.given:
            if name not in checked:
                raise YudoError(f"{self.name} needs its number of {name}: fix it, as in {name}=10.")
        return checked

    def reported(self, parameters: Array) -> Array:
        """Rows of parameters, with the stand-ins turned back into the ends of their ranges."""
        reported = parameters.copy()
        for column, domain in enumerate(self.domains.values()):
            if domain.folds:
                value = parameters[..., column]
                end = np.where(value > 0.5, domain.high, domain.low)
                reported[..., column] = np.where(domain.on_edge(value), end, value)
        return reported

    def __repr__(self) -> str:
        return self.name


class Alternative(Family):
    """A family in other parameters, one of which is reported beside the usual ones."""

    reports: ClassVar[str]
    climbs_here: ClassVar[bool] = False  # the family's limit has no finite coordinates in its usual parameters

    def __init__(self, usual: Family) -> None:
        self.usual = usual

    def to_usual(self, *parameters: Any, **_: Any) -> Parameters:
        raise NotImplementedError

    def from_usual(self, *parameters: Any, **_: Any) -> Parameters:
        raise NotImplementedError

    def log_density(self, x: Array, *parameters: Array) -> Array:
        return self.usual.log_density(x, *self.to_usual(*parameters))

    def log_tails(self, x: Array, *parameters: Array) -> tuple[Array, Array]:
        return self.usual.log_tails(x, *self.to_usual(*parameters))

    def start(self, x: Array, weights: Weights, fixed: Fixed) -> Parameters:
        return self.from_usual(*self.usual.start(x, weights, {name: fixed[name] for name in self.usual.given}))
