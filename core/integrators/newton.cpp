#include "core/integrators/newton.h"

#include <Eigen/LU>

namespace dtlab {

Eigen::VectorXd solveLinear(Eigen::MatrixXd matrix, const Eigen::VectorXd& right)
{
    return Eigen::PartialPivLU<Eigen::Ref<Eigen::MatrixXd>>(matrix).solve(right);
}

} // namespace dtlab
