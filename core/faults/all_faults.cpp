#include "core/faults/camera_broad_phase.h"
#include "core/faults/cloth_restitution_sign.h"
#include "core/faults/explicit_euler.h"
#include "core/faults/gravity_times_dt.h"
#include "core/faults/grow_mid_step.h"
#include "core/faults/implicit_with_bias.h"
#include "core/faults/large_bias.h"
#include "core/faults/manifold_flicker.h"
#include "core/faults/mixed_rates.h"
#include "core/faults/no_rescale.h"
#include "core/faults/no_write_back.h"
#include "core/faults/normal_jumps.h"
#include "core/faults/position_before_solve.h"
#include "core/faults/restitution_at_rest.h"
#include "core/faults/reversed_write_back.h"
#include "core/faults/rk4_with_contacts.h"
#include "core/faults/tangential_bias.h"
#include "core/faults/two_contact_models.h"
#include "core/faults/variable_step.h"
#include "core/faults/warm_start_cleared.h"

namespace dtlab {

/// Mysteries are drawn by place in this list, so its order must stay. A new fault goes at the end.
const std::vector<Fault>& allFaults()
{
    static const std::vector<Fault> faults{
        explicitEulerFault(),
        positionBeforeSolveFault(),
        gravityTimesDtFault(),
        noRescaleFault(),
        noWriteBackFault(),
        reversedWriteBackFault(),
        clothRestitutionSignFault(),
        mixedRatesFault(),
        twoContactModelsFault(),
        implicitWithBiasFault(),
        rk4WithContactsFault(),
        tangentialBiasFault(),
        variableStepFault(),
        manifoldFlickerFault(),
        normalJumpsFault(),
        restitutionAtRestFault(),
        largeBiasFault(),
        warmStartClearedFault(),
        cameraBroadPhaseFault(),
        growMidStepFault(),
    };
    return faults;
}

} // namespace dtlab
