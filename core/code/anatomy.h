#pragma once

#include "core/code/polynomials.h"
#include "core/code/roles.h"

namespace dtlab::code {

/// number · dt^power · dt_prev^lastPower, times some values.
struct Product {
    double number = 1;
    int power = 0;
    int lastPower = 0;
    std::vector<std::pair<int, int>> factors; ///< Each a value and its power.
    bool hasConstant = false;                 ///< A named constant, such as a mass, has gone into the number.
};

/// What a force looks at.
struct Sight {
    std::vector<int> positions; ///< Each distinct one, the latest last.
    std::vector<int> velocities;
    std::vector<double> times; ///< In steps from the start of this one.
    int when = -1;      ///< The moment at which it is worked out, if it is worked out in this step at all.
    int keptForce = -1; ///< An input that the step before left behind as its last force.
    bool seesOldState = false; ///< Of some other variable, as it was at the start.
    bool seesNewState = false;
    bool seesUpdatedState = false; ///< That new state is in the variable itself, and is no mere stage.
    int handsStepTo = -1;          ///< A call that is given the step itself, and so may do anything.
    int unreadable = -1;
};

/// What each value is, once the roles are known.
class Anatomy {
public:
    Anatomy(const Flow& flow, const Roles& roles);

    const Polynomials& polynomials() const { return all_; }
    /// Whether it depends on the state, or on a call that might.
    bool moves(int id) const { return moves_[id]; }
    /// Whether it is x at some moment of the step, as x + v dt/2 is.
    bool isPosition(int id) const { return isPosition_[id]; }
    bool isVelocity(int id) const { return isVelocity_[id]; }
    /// Verlet's x - x_prev.
    bool isMove(int id) const;
    bool isSum(int id) const;
    /// Whether dt is a factor in it, other than inside a position or a velocity.
    bool holdsStep(int id) const { return holdsStep_[id]; }
    /// The highest power of dt anywhere within it, as in pow(d, dt).
    int hiddenPower(int id) const { return hiddenPower_[id]; }
    /// Whether it is made of multiples of this input alone, or of x and x_prev alone.
    bool isMadeOf(int id, int input, int otherInput = -1) const;

    /// The value as a sum of products, multiplied out just so far that each force stands apart from its dt.
    std::vector<Product> productsOf(int id) const;
    /// `when` is the value that the product is part of.
    Sight sightOf(const Product& product, int when) const;
    /// The same for the same formula, wherever in the step it is evaluated.
    std::size_t shapeOf(int id) const;
    /// Of a constant, with this value for everything that the text does not give.
    double valueWith(int id, double unknown) const;
    /// The last force of the step, which the next one finds in this input.
    int finalValueOf(int input) const;

private:
    void classify(int id);
    bool isStageOf(int id, int input, bool mayBeDamped) const;
    std::optional<double> timeAt(int id) const;
    bool variesByStage(const Value& call, std::size_t argument) const;
    void look(int id, int when, Sight& sight, std::set<int>& seen) const;
    Product productAt(int id) const;
    bool opens(const Product& product, std::size_t factor, bool isTop) const;

    const Flow& flow_;
    Roles roles_;
    Polynomials all_;
    std::vector<Carried> carried_;
    std::vector<bool> moves_;
    std::vector<bool> isPosition_;
    std::vector<bool> isVelocity_;
    std::vector<bool> isOtherState_;
    std::vector<bool> holdsStep_;
    std::vector<int> hiddenPower_;
    mutable std::map<int, std::size_t> shapes_;
    mutable std::map<std::pair<int, double>, double> valuesWith_;
};

/// Whether an assignment to this key is one to the variable, at this step or the next.
bool isAssignmentTo(const Value& value, const std::string& key);

} // namespace dtlab::code
