"""The 32 functions that need no web. Their names and parameters are the benchmark's."""

import ast
import math
from collections import Counter
from collections.abc import Callable
from typing import Any, TypeVar

from pytest_bfcl.core import limits
from pytest_bfcl.core.literals import (
    PURE_FUNCTIONS,
    Evaluator,
    parse_expression,
    require_bounded_power,
)
from pytest_bfcl.tools.executable.bounds import bounded

_Function = TypeVar("_Function", bound=Callable[..., Any])

LOCAL_FUNCTIONS: dict[str, Callable[..., Any]] = {}
# The largest count of factors, terms or years. 1,000! has 8,530 bits.
LARGEST_COUNT = 1_000

_DERIVATIVE_STEP = 1e-10
_MATH_FUNCTIONS = {
    f"math.{name}": getattr(math, name)
    for name in ("cos", "exp", "log", "log10", "log2", "pow", "sin", "sqrt", "tan")
}
_MATH_CONSTANTS = {"math.e": math.e, "math.pi": math.pi}
_ACTIVITY_FACTORS = {1: 1.2, 2: 1.375, 3: 1.55, 4: 1.725, 5: 1.9}
_GOAL_CALORIES = {"lose": -500, "gain": 500}


def _offered(function: _Function) -> _Function:
    LOCAL_FUNCTIONS[function.__name__] = bounded(function)
    return function


def _count(number: int, name: str) -> int:
    limits.require(number, LARGEST_COUNT, name)
    return number


def _power(base: float, exponent: float) -> Any:
    require_bounded_power(base, exponent)
    return base**exponent


@_offered
def math_factorial(n: int) -> int:
    return math.factorial(_count(n, "n"))


@_offered
def calculate_permutations(n: int, k: int) -> int:
    return math.perm(_count(n, "n"), k)


@_offered
def calc_binomial_probability(n: int, k: int, p: float) -> Any:
    return math.comb(_count(n, "n"), k) * float(p) ** k * (1.0 - p) ** (n - k)


@_offered
def math_gcd(a: float, b: float) -> int:
    if a != int(a) or b != int(b):
        raise ValueError("a and b must be whole numbers")
    return math.gcd(int(a), int(b))


@_offered
def math_lcm(a: float, b: float) -> float:
    return a * b // math_gcd(a, b)


@_offered
def get_prime_factors(number: float) -> list[float]:
    factors: list[float] = []
    divisor = 2
    while divisor * divisor <= number:
        limits.require(divisor, limits.TOOL_STEPS, "the search for a prime factor")
        if number % divisor:
            divisor += 1
        else:
            factors.append(divisor)
            number //= divisor
    return [*factors, number] if number > 1 else factors


@_offered
def get_fibonacci_sequence(n: int) -> list[int]:
    sequence = [0, 1]
    for _ in range(_count(n, "n") - 2):
        sequence.append(sequence[-2] + sequence[-1])
    return sequence[: max(n, 0)]


@_offered
def get_fibonacci_number(n: int) -> int:
    if n < 1:
        raise ValueError("n must be positive")
    return get_fibonacci_sequence(n)[-1]


@_offered
def add_binary_numbers(a: str, b: str) -> str:
    return f"{int(a, 2) + int(b, 2):b}"


@_offered
def quadratic_roots(a: float, b: float, c: float) -> list[Any]:
    discriminant = b * b - 4 * a * c
    root = math.sqrt(abs(discriminant))
    if discriminant >= 0:
        return [(-b + sign * root) / (2 * a) for sign in (1, -1)]
    return [{"real": -b / (2 * a), "imaginary": sign * root / (2 * a)} for sign in (1, -1)]


@_offered
def estimate_derivative(function: str, x: float) -> Any:
    tree = parse_expression(function.strip())
    if not isinstance(tree, ast.Lambda) or len(tree.args.args) != 1:
        raise ValueError("function must be a lambda with one parameter")
    parameter, body = tree.args.args[0].arg, tree.body

    def at(point: float) -> Any:
        values = _MATH_CONSTANTS | {parameter: point}
        return Evaluator({**PURE_FUNCTIONS, **_MATH_FUNCTIONS}, values).evaluate(body)

    return (at(x + _DERIVATIVE_STEP) - at(x)) / _DERIVATIVE_STEP


@_offered
def sort_array(array: list[float], reverse: bool = False) -> list[float]:
    # `sorted` takes any value for `reverse` from Python 3.12 on, and "false" would be true.
    if not isinstance(reverse, int):
        raise TypeError("reverse must be a boolean")
    return sorted(array, reverse=reverse)


@_offered
def calculate_mean(numbers: list[float]) -> float:
    return math.fsum(numbers) / len(numbers)


@_offered
def calculate_standard_deviation(numbers: list[float]) -> float:
    mean = calculate_mean(numbers)
    return math.sqrt(calculate_mean([(number - mean) ** 2 for number in numbers]))


def _dot(first: list[float], second: list[float]) -> float:
    return math.fsum(a * b for a, b in zip(first, second, strict=True))


@_offered
def calculate_cosine_similarity(vectorA: list[float], vectorB: list[float]) -> float:
    return _dot(vectorA, vectorB) / (math.hypot(*vectorA) * math.hypot(*vectorB))


@_offered
def linear_regression(x: list[float], y: list[float], point: float) -> float:
    slope = (len(x) * _dot(x, y) - sum(x) * sum(y)) / (len(x) * _dot(x, x) - sum(x) ** 2)
    return calculate_mean(y) + slope * (point - calculate_mean(x))


@_offered
def mat_mul(matA: list[list[float]], matB: list[list[float]]) -> list[list[float]]:
    inner, columns = range(len(matB)), range(len(matB[0]))
    limits.require(len(matA) * len(inner) * len(columns), limits.TOOL_STEPS, "the work of mat_mul")
    # Spare columns of matA are passed over: a reference call multiplies two 2-by-4 matrices.
    return [[sum(row[i] * matB[i][column] for i in inner) for column in columns] for row in matA]


@_offered
def geometry_area_circle(radius: float) -> float:
    return math.pi * radius**2


@_offered
def calculate_triangle_area(base: float, height: float) -> float:
    return base * height / 2


@_offered
def get_distance(pointA: list[float], pointB: list[float]) -> float:
    return math.dist(pointA, pointB)


@_offered
def polygon_area(vertices: list[list[float]]) -> float:
    if len(vertices) < 3:
        raise ValueError("a polygon has at least three vertices")
    edges = zip(vertices, [*vertices[1:], vertices[0]], strict=True)
    return abs(sum(x1 * y2 - x2 * y1 for (x1, y1), (x2, y2) in edges)) / 2


@_offered
def maxPoints(points: list[list[float]]) -> int:
    _count(len(points), "the number of points")
    most = 0
    for index, (x1, y1) in enumerate(points):
        others = [(x2 - x1, y2 - y1) for x2, y2 in points[index:] if (x2, y2) != (x1, y1)]
        slopes = Counter(rise / run if run else math.inf for run, rise in others)
        at_this_point = len(points) - index - len(others)
        most = max(most, at_this_point + max(slopes.values(), default=0))
    return most


@_offered
def calculate_density(mass: float, volume: float) -> float:
    return mass / volume


@_offered
def calculate_displacement(initial_velocity: float, acceleration: float, time: float) -> float:
    return initial_velocity * time + acceleration * time**2 / 2


@_offered
def calculate_final_velocity(initial_velocity: float, acceleration: float, time: float) -> float:
    return initial_velocity + acceleration * time


@_offered
def calculate_electrostatic_potential_energy(charge: float, voltage: float) -> float:
    return charge * voltage


@_offered
def calculate_future_value(present_value: float, interest_rate: float, periods: float) -> Any:
    return float(present_value) * _power(1 + interest_rate, periods)


@_offered
def mortgage_calculator(loan_amount: float, interest_rate: float, loan_period: float) -> Any:
    monthly_rate, months = interest_rate / 12, loan_period * 12
    if not monthly_rate:
        return loan_amount / months
    return loan_amount * monthly_rate / (1 - _power(1 + monthly_rate, -months))


@_offered
def calculate_investment_value(
    initial_investment: float,
    annual_contribution: float,
    years: int,
    annual_return: float,
    inflation_rate: list[float],
    adjust_for_inflation: bool = True,
) -> float:
    if adjust_for_inflation and len(inflation_rate) < years:
        raise ValueError("inflation_rate must have a rate for each year")
    value = float(initial_investment)
    for year in range(_count(years, "years")):
        inflation = inflation_rate[year] if adjust_for_inflation else 0
        value = value * (1 + annual_return - inflation) + annual_contribution * (1 - inflation)
    return value


@_offered
def calculate_nutritional_needs(
    weight: float, height: float, age: float, gender: str, activity_level: int, goal: str
) -> dict[str, float]:
    if activity_level not in _ACTIVITY_FACTORS:
        raise ValueError("activity_level must be from 1 to 5")
    # The revised Harris-Benedict equations.
    if gender == "male":
        at_rest = 88.362 + 13.397 * weight + 4.799 * height - 5.677 * age
    else:
        at_rest = 447.593 + 9.247 * weight + 3.098 * height - 4.330 * age
    calories = at_rest * _ACTIVITY_FACTORS[activity_level] + _GOAL_CALORIES.get(goal, 0)
    return {
        "calories": calories,
        "proteins_g": calories * 0.30 / 4,
        "fats_g": calories * 0.25 / 9,
        "carbohydrates_g": calories * 0.45 / 4,
    }


@_offered
def book_room(
    room_type: Any,
    price: float = 0.0,
    *,
    check_in_date: Any,
    check_out_date: Any,
    customer_id: Any,
    discount_code: Any = None,
) -> dict[str, Any]:
    """The description names no discount code, so none changes the price."""
    return {
        "customer_id": customer_id,
        "room_number": room_type,
        "check_in_date": check_in_date,
        "check_out_date": check_out_date,
        "total_price": price,
    }


@_offered
def order_food(item: list[Any], quantity: list[float], price: list[float]) -> float:
    return sum(number * each for _, number, each in zip(item, quantity, price, strict=True))
